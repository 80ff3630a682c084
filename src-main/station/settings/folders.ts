import { isAbsolute, resolve } from 'node:path';
import type { FolderSettings } from '../../../src-shared/api/settings.ts';
import { compilePattern } from '../../../src-shared/formats/path-pattern.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getAssay } from '../../store/assays.ts';
import { getFolder, listFolders, markSeen, saveFolder } from '../../store/folders.ts';
import { retryWaiting } from '../../store/readings.ts';
import type { Handlers } from '../handler.ts';
import { partsOfPath } from '../intake/names.ts';
import { checkOutputsOutside } from '../records/output-folders.ts';
import type { Station } from '../station.ts';
import { isWithin } from './is-within.ts';

const PREVIEW_FILES = 12;

export function checkApart(dataFolder: string, exportFolder: string): void {
  if (isWithin(dataFolder, exportFolder)) {
    throw new Refusal(`Amide’s data, ${dataFolder}, cannot lie in the export folder, which is never written to.`);
  }
}

export function checkFolder({ db, options }: Station, id: number | undefined, folder: FolderSettings): FolderSettings {
  getAssay(db, folder.assayId);
  if (folder.pattern) compilePattern(folder.pattern);
  if (!isAbsolute(folder.path)) throw new Refusal(`Give the folder’s whole path: ${folder.path} is only part of one.`);
  const path = resolve(folder.path);
  checkApart(options.dataFolder, path);
  checkOutputsOutside(db, path);
  const overlaps = (other: string): boolean => isWithin(path, other) || isWithin(other, path);
  const other = listFolders(db).find(
    (known) => known.id !== id && (known.watched ? overlaps(known.path) : known.path === path),
  );
  if (other) throw new Refusal(`${other.path} is already set up, subfolders included. Choose a separate folder.`);
  return { ...folder, path };
}

export async function addFolder(station: Station, settings: FolderSettings, takeOldFiles: boolean): Promise<number> {
  const { db, reader, watches } = station;
  const earlier = listFolders(db).find(({ path, watched }) => !watched && path === resolve(settings.path));
  const oldFiles = await reader.calls.list(checkFolder(station, earlier?.id, settings).path);
  const id = station.change(() => {
    const folder = checkFolder(station, earlier?.id, settings);
    const folderId = saveFolder(db, earlier?.id, folder, true);
    if (!takeOldFiles) for (const file of oldFiles) markSeen(db, folderId, file);
    station.audit({ action: 'folder.added', subject: `folder ${folderId}`, after: { ...folder, takeOldFiles } });
    return folderId;
  });
  watches.update();
  station.screening.warmUp();
  return id;
}

export const folderHandlers = {
  'folders.preview': async ({ reader }, { path, pattern }) => {
    const files = await reader.calls.list(path);
    if (pattern.trim()) compilePattern(pattern);
    const newest = files.sort((a, b) => b.modifiedAt - a.modifiedAt).slice(0, PREVIEW_FILES);
    return {
      fileCount: files.length,
      files: newest.map((file) => ({ path: file.path, ...partsOfPath(pattern.trim(), file.path) })),
    };
  },

  'folders.add': (station, { folder, takeOldFiles }) => addFolder(station, folder, takeOldFiles),

  'folders.update': async (station, { id, folder }) => {
    const { db, intake, watches } = station;
    await intake.decideAfter(() => {
      const before = getFolder(db, id);
      const after = checkFolder(station, id, folder);
      saveFolder(db, id, after, true);
      station.audit({ action: 'folder.changed', subject: `folder ${id}`, before, after });
      retryWaiting(db, ['unassigned', 'unknown-id', 'identity-conflict', 'unit', 'incomplete', 'refused'], id);
    });
    watches.update();
  },

  'folders.stopWatching': (station, { id }) => {
    station.change(() => {
      saveFolder(station.db, id, getFolder(station.db, id), false);
      station.audit({ action: 'folder.stopped', subject: `folder ${id}` });
    });
    station.watches.update();
  },
} satisfies Partial<Handlers>;
