import { globSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');

export const scriptsIn = (folder: string): string[] =>
  readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.js'));

/** To load one of these is to start its process, which the tests of that process do. */
export const MAIN_ENTRIES = globSync('src-main/**/*.entry.ts', { cwd: ROOT }).map(
  (file) => `${basename(file, '.entry.ts')}.js`,
);

export const mainChunks = (): string[] => scriptsIn('out/main').filter((name) => !MAIN_ENTRIES.includes(name));
