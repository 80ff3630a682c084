import { range } from 'd3-array';
import { BASELINE_RUNS } from '../../../src-shared/api/counts.ts';
import { writeSpectrum } from '../../../src-shared/formats/writers.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../../../src-shared/quality/protocols.ts';
import { simulateSample } from '../../../src-shared/simulator/sample.ts';
import { scanName } from '../../../src-shared/simulator/session.ts';
import { controlsOfAssay, updateControl } from '../../store/controls.ts';
import { listFolders } from '../../store/folders.ts';
import { inboxHandlers } from '../intake/inbox.ts';
import type { Station } from '../station.ts';

const DAYS = BASELINE_RUNS + 5;
const DAY_MS = 24 * 3_600_000;
/** The end of a drying series is enough to show that its film is dry. */
const LAST_SCANS = 3;

/** Today's controls, and enough days before it for their charts to have limits. */
export async function importEarlierControls(station: Station, protocol: PresetId): Promise<void> {
  const { db } = station;
  const [{ id: folderId, assayId, unit }] = listFolders(db);
  const { technique } = PRESET_PROTOCOLS[protocol];
  const controls = controlsOfAssay(db, assayId);
  station.change(() => controls.forEach((one) => updateControl(db, one.id, { ...one, lot: 'SIM-1', replicates: 1 })));
  const now = Date.now();
  const files = range(DAYS - 1, -1, -1).flatMap((daysAgo) =>
    controls
      .filter(({ required }) => required || daysAgo === 0)
      .flatMap(({ code, kind }, place) => {
        const seed = 100 * (daysAgo + 1) + place;
        const specimen = kind === 'blank' ? kind : (`${kind}-control` as const);
        const scans = simulateSample({ protocol, seed, kind: specimen, faults: [null] }).slice(-LAST_SCANS);
        return scans.map((scan, i) => ({
          path: `${scanName(code, scan)}.csv`,
          modifiedAt: now - daysAgo * DAY_MS - 1000 * (LAST_SCANS - i),
          bytes: Buffer.from(writeSpectrum(scan.spectrum, { format: 'omnic-csv', unit, technique })),
        }));
      }),
  );
  await inboxHandlers['files.import'](station, { folderId, files });
}
