import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** By SID, since the names are translated: the system, administrators, and whoever is signed in at this computer. */
const WINDOWS_GRANTS = ['*S-1-5-18:(OI)(CI)F', '*S-1-5-32-544:(OI)(CI)F', '*S-1-5-4:(OI)(CI)M'];

/** Makes a folder, if it is not there, that is closed to others as far as the system allows. */
export function makePrivateFolder(folder: string): void {
  const isNew = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined;
  if (!isNew || process.platform !== 'win32') return;
  // What ProgramData hands down would let one account's files be read over the network, and not be written by the next.
  const icacls = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'icacls.exe');
  spawnSync(icacls, [folder, '/inheritance:r', '/grant:r', ...WINDOWS_GRANTS], { windowsHide: true });
}
