import type { Folder, FolderSettings } from '../../src-shared/api/settings.ts';
import { type Database, flag } from './database.ts';
import type { Tables } from './tables.ts';

export type StoredFolder = Folder & { benchId: number };

export interface SeenFile {
  path: string;
  size: number;
  modifiedAt: number;
}

type FolderRow = Tables['folders'] & Pick<Folder, 'assayId' | 'instrumentId' | 'instrument'>;

const SELECT_FOLDERS = `SELECT folders.*, assayId, instrumentId, name AS instrument
  FROM folders JOIN benches ON benches.id = benchId JOIN instruments ON instruments.id = instrumentId`;

function toFolder(row: FolderRow): StoredFolder {
  return { ...row, readTitles: row.readTitles === 1, watched: row.watched === 1 };
}

export function listFolders(db: Database): StoredFolder[] {
  return db.all<FolderRow>(`${SELECT_FOLDERS} ORDER BY folders.id`).map(toFolder);
}

export function getFolder(db: Database, id: number): StoredFolder {
  return toFolder(db.get(`${SELECT_FOLDERS} WHERE folders.id = ?`, id));
}

/** Adds the folder where `id` is undefined. */
export function saveFolder(
  db: Database,
  id: number | undefined,
  folder: FolderSettings & { benchId: number },
  watched: boolean,
): number {
  const row = {
    path: folder.path,
    benchId: folder.benchId,
    unit: folder.unit,
    pattern: folder.pattern,
    readTitles: flag(folder.readTitles),
    watched: flag(watched),
  };
  if (id === undefined) return db.insert('folders', row);
  db.update('folders', id, row);
  return id;
}

export function markSeen(db: Database, folderId: number, { path, size, modifiedAt }: SeenFile): void {
  db.run('INSERT OR REPLACE INTO seenFiles VALUES (?, ?, ?, ?)', folderId, path, size, modifiedAt);
}

export function forgetPassedOver(db: Database, folderId: number): void {
  db.run(
    `DELETE FROM seenFiles WHERE folderId = ? AND NOT EXISTS (SELECT 1 FROM files
      WHERE files.folderId = seenFiles.folderId AND files.path = seenFiles.path AND files.size = seenFiles.size)`,
    folderId,
  );
}

/** A page at a time, since a folder may hold years of files. */
export function seenFilesAfter(db: Database, folderId: number, path: string): SeenFile[] {
  return db.all(
    'SELECT path, size, modifiedAt FROM seenFiles WHERE folderId = ? AND path > ? ORDER BY path LIMIT 2000',
    folderId,
    path,
  );
}
