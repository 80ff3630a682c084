import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Makes a folder unless it is there. Windows refuses to make a drive's root, even recursively. */
export async function makeFolder(folder: string, mode?: number): Promise<void> {
  const found = await stat(folder).catch(() => null);
  if (!found?.isDirectory()) await mkdir(folder, { recursive: true, mode });
}

/** Throws unless a file can be written and removed. Only trying tells: `access` ignores the permissions of Windows. */
export async function probeFile(folder: string): Promise<void> {
  const file = join(folder, `.amide-${randomUUID()}.tmp`);
  await writeFile(file, 'Amide', { flag: 'wx' });
  await rm(file);
}

/** The same in a new subfolder, which a program that empties the folder of its files leaves alone. */
export async function probeSubfolder(folder: string): Promise<void> {
  const subfolder = await mkdtemp(join(folder, '.amide-'));
  await probeFile(subfolder).finally(() => rm(subfolder, { recursive: true }));
}
