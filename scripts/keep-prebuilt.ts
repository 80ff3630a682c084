// A package that ships its binaries says `"gypfile": false`. npm leaves that out of the lock file, and npm 10 then runs
// node-gyp on it, which fails without Python and a compiler. It heeds the field if the lock has it, but drops it at
// every rewrite, so this runs after each install and puts it back.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Entry {
  version?: string;
  gypfile?: boolean;
}

const LOCK = 'package-lock.json';

function isPrebuilt(folder: string): boolean {
  if (!existsSync(join(folder, 'binding.gyp'))) return false;
  return (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Entry).gypfile === false;
}

if (existsSync(LOCK)) {
  const text = readFileSync(LOCK, 'utf8');
  const lock = JSON.parse(text) as { packages: Record<string, Entry> };
  for (const [folder, entry] of Object.entries(lock.packages)) {
    if (isPrebuilt(folder)) lock.packages[folder] = { version: entry.version, gypfile: false, ...entry };
  }
  const kept = `${JSON.stringify(lock, null, 2)}\n`.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
  if (kept !== text) writeFileSync(LOCK, kept);
}
