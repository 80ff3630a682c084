import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

/** The folder after `--data` or `--data=`. Electron's own parser knows only the second. */
export function dataArgument(args: string[]): string | undefined {
  const { data } = parseArgs({ args, options: { data: { type: 'string' } }, strict: false }).values;
  return typeof data === 'string' && !data.startsWith('--') ? data : undefined;
}

/** One folder for the station. On Windows it is the same whichever account is signed in. */
export function dataFolderOf(chosen: string | undefined): string {
  const { AMIDE_DATA, ProgramData, XDG_DATA_HOME } = process.env;
  const named = chosen ?? AMIDE_DATA;
  if (named) return resolve(named);
  if (process.platform === 'win32') return join(ProgramData ?? 'C:\\ProgramData', 'Amide');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Amide', 'station');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'amide');
}
