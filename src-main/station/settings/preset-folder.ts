import { DEFAULT_PATTERN } from '../../../src-shared/formats/path-pattern.ts';
import { type PresetId, PROTOCOL_PRESETS } from '../../../src-shared/quality/protocols.ts';
import { findAssayByName } from '../../store/assays.ts';
import { listFolders } from '../../store/folders.ts';
import type { Station } from '../station.ts';
import { addFolder } from './folders.ts';
import { saveAssay } from './settings.ts';

export function ensurePresetAssay(station: Station, presetId: PresetId): number {
  const [{ name, protocol }] = PROTOCOL_PRESETS.filter(({ id }) => id === presetId);
  return findAssayByName(station.db, name)?.id ?? station.change(() => saveAssay(station, undefined, name, protocol));
}

/** Watches a folder with one of the shipped protocols, unless it is watched already. */
export async function watchWithPreset(
  station: Station,
  path: string,
  presetId: PresetId,
  { pattern = DEFAULT_PATTERN, instrument = 'Spectrometer' }: { pattern?: string; instrument?: string },
): Promise<void> {
  if (listFolders(station.db).some((folder) => folder.watched && folder.path === path)) return;
  const unit = presetId === 'raman-serum' ? 'counts' : 'absorbance';
  const assayId = ensurePresetAssay(station, presetId);
  await addFolder(station, { path, assayId, instrument, unit, pattern, readTitles: true }, true);
}
