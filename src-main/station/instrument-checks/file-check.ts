import { basename } from 'node:path/posix';
import { isSimulated } from '../../../src-shared/simulator/marking.ts';
import { hasSameBands } from '../../../src-shared/standards/compare-checks.ts';
import type { MeasuredStandard } from '../../../src-shared/standards/measure-standard.ts';
import { isStandardsId, nameOfStandard } from '../../../src-shared/standards/standards.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { getBench, listBenches } from '../../store/benches.ts';
import { type Database, flag } from '../../store/database.ts';
import { checkDigest, insertCheck } from '../../store/instrument-checks.ts';
import { finishPlacement, placementAt } from '../../store/placements.ts';
import type { Reading } from '../../store/readings.ts';
import { judgedChecks } from './judged-checks.ts';

/** Answers what became of the reading, in words. */
export function fileCheck(
  db: Database,
  benchId: number,
  reading: Reading,
  title: string,
  { standard, bands, fault }: MeasuredStandard,
): string {
  const { instrumentId } = getBench(db, benchId);
  // An old file that is saved again, or another instrument's, would pass for today's axis. One that was voided for
  // having gone to the wrong instrument may still go to the right one.
  const isCopy = listBenches(db).some((bench) =>
    judgedChecks(db, bench.instrumentId).some(
      (earlier) =>
        hasSameBands(earlier.bands, bands) && (bench.instrumentId === instrumentId || earlier.verdict !== 'voided'),
    ),
  );
  if (isCopy) return `A copy of an earlier instrument check with ${nameOfStandard(standard)}.`;

  const check = insertCheck(db, {
    ...{ instrumentId, standard, fault, readingId: reading.id },
    simulated: flag([basename(reading.path), title].some(isSimulated)),
    time: Math.min(reading.time, reading.seenAt),
    bands: JSON.stringify(bands),
  });
  const { verdict, causes } = judgedChecks(db, instrumentId).at(-1) ?? {};
  const after = { path: reading.path, instrumentId, standard, verdict, causes, digest: checkDigest(check) };
  appendAudit(db, STATION_ACTOR, { action: 'check.filed', subject: `check ${check.id}`, after });
  const placement = placementAt(db, benchId, reading.seenAt);
  const needsRepeat = verdict === 'failed' || verdict === 'unusable';
  if (placement && isStandardsId(placement.patient) && !needsRepeat) finishPlacement(db, placement.id);
  return `An instrument check with ${nameOfStandard(standard)}.`;
}
