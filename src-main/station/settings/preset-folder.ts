import { usualPattern } from '../../../src-shared/formats/path-pattern.ts';
import { type PresetId, PRESET_PROTOCOLS, PROTOCOL_PRESETS } from '../../../src-shared/quality/protocols.ts';
import { findAssayByName } from '../../store/assays.ts';
import { STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import type { Writer } from '../transactions/writer.ts';
import type { ExportFolders } from './folders.ts';
import { freeInstrumentName } from './instruments.ts';
import { addAssay } from './settings.ts';

export function ensurePresetAssay(db: Database, writer: Writer, presetId: PresetId, isSimulation = false): number {
  const [{ name, protocol }] = PROTOCOL_PRESETS.filter(({ id }) => id === presetId);
  return (
    findAssayByName(db, name)?.id ?? writer.change(() => addAssay(db, isSimulation, STATION_ACTOR, name, protocol))
  );
}

interface PresetFolder {
  path: string;
  protocol: PresetId;
  pattern?: string;
  instrument?: string;
}

/** Watches a folder with one of the shipped protocols, unless it is watched already. */
export async function watchWithPreset(
  db: Database,
  writer: Writer,
  folders: ExportFolders,
  {
    path,
    protocol,
    pattern = usualPattern(PRESET_PROTOCOLS[protocol]),
    instrument = freeInstrumentName(db, 'Spectrometer'),
  }: PresetFolder,
): Promise<void> {
  if (listFolders(db).some((folder) => folder.watched && folder.path === path)) return;
  const unit = protocol === 'raman-serum' ? 'counts' : 'absorbance';
  const assayId = ensurePresetAssay(db, writer, protocol);
  await folders.add(STATION_ACTOR, { path, assayId, instrument, unit, pattern, readTitles: true }, true);
}
