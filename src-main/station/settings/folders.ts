import { isAbsolute, resolve } from 'node:path';
import type { FolderSettings } from '../../../src-shared/api/settings.ts';
import { compilePattern } from '../../../src-shared/formats/path-pattern.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { isWithin } from '../../disk/is-within.ts';
import { getAssay } from '../../store/assays.ts';
import { forgetPassedOver, getFolder, listFolders, markSeen, saveFolder, type SeenFile } from '../../store/folders.ts';
import { retryWaiting } from '../../store/readings.ts';
import type { Handlers } from '../calls/handler.ts';
import { changeInSlices } from '../transactions/in-slices.ts';
import { partsOfPath } from '../intake/names.ts';
import { offLimitsFor } from '../intake/off-limits.ts';
import { checkOutputsOutside } from './output-folders.ts';
import type { Station } from '../station.ts';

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

const listFiles = (station: Station, path: string, id?: number): Promise<string[]> =>
  station.reader.calls.listInSlices(
    path,
    offLimitsFor(station, id === undefined ? path : getFolder(station.db, id).path),
  );

async function passOver(station: Station, folderId: number, oldFiles: string[]): Promise<void> {
  await changeInSlices(station, oldFiles, (files: SeenFile[]) => {
    for (const file of files) markSeen(station.db, folderId, file);
  });
}

export async function addFolder(station: Station, settings: FolderSettings, takeOldFiles: boolean): Promise<number> {
  const { db, watches } = station;
  const earlier = listFolders(db).find(({ path, watched }) => !watched && path === resolve(settings.path));
  const oldFiles = await listFiles(station, checkFolder(station, earlier?.id, settings).path);
  // It is watched only once all its old files are passed over, wherever Amide may be stopped.
  const id =
    earlier?.id ?? station.change(() => saveFolder(db, undefined, checkFolder(station, undefined, settings), false));
  if (!takeOldFiles) await passOver(station, id, oldFiles);
  station.change(() => {
    const folder = checkFolder(station, id, settings);
    saveFolder(db, id, folder, true);
    if (takeOldFiles) forgetPassedOver(db, id);
    station.audit({ action: 'folder.added', subject: `folder ${id}`, after: { ...folder, takeOldFiles } });
  });
  watches.update();
  station.screening.warmUp();
  return id;
}

export const folderHandlers = {
  'folders.preview': async (station, { path, pattern }) => {
    const { fileCount, newest } = await station.reader.calls.listNewest(
      path,
      offLimitsFor(station, path),
      PREVIEW_FILES,
    );
    if (pattern.trim()) compilePattern(pattern);
    return {
      fileCount,
      files: newest.map((file) => ({ path: file.path, ...partsOfPath(pattern.trim(), file.path) })),
    };
  },

  'folders.add': (station, { folder, takeOldFiles }) => addFolder(station, folder, takeOldFiles),

  'folders.update': async (station, { id, folder, takeOldFiles }) => {
    const { db, intake, watches } = station;
    const { path } = checkFolder(station, id, folder);
    const isMoved = path !== getFolder(db, id).path;
    // Neither answer is safe to assume: one may import years of files, and the other skip this morning's.
    if (isMoved && takeOldFiles === undefined) throw new Refusal(`Say whether to take the files already in ${path}.`);
    if (isMoved && !takeOldFiles) await passOver(station, id, await listFiles(station, path, id));
    const saving = intake.decideAfter(() => {
      const before = getFolder(db, id);
      const after = checkFolder(station, id, folder);
      saveFolder(db, id, after, true);
      if (isMoved && takeOldFiles) forgetPassedOver(db, id);
      station.audit({ action: 'folder.changed', subject: `folder ${id}`, before, after: { ...after, takeOldFiles } });
      retryWaiting(db, ['unassigned', 'unknown-id', 'identity-conflict', 'unit', 'incomplete', 'refused'], id);
    });
    await saving.finally(() => watches.update());
  },

  'folders.stopWatching': (station, { id }) => {
    station.change(() => {
      saveFolder(station.db, id, getFolder(station.db, id), false);
      station.audit({ action: 'folder.stopped', subject: `folder ${id}` });
    });
    station.watches.update();
  },
} satisfies Partial<Handlers>;
