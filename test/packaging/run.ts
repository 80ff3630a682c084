import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export function run(command, args, options = {}) {
  const shell = process.platform === 'win32' && /^np[mx]$/.test(command);
  return execFileSync(command, args, { cwd: ROOT, encoding: 'utf8', stdio: 'inherit', shell, ...options });
}
