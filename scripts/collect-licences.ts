// Joins the licences of everything that ships: what the bundler took in, and the packages that stay outside the bundle.
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
/** Imported from CSS, which the bundler's list leaves out. */
const FONTS = ['@fontsource-variable/ibm-plex-sans'];

interface Manifest {
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

const read = (file: string): string => readFileSync(join(ROOT, file), 'utf8');
const manifestAt = (folder: string): Manifest => JSON.parse(read(join(folder, 'package.json'))) as Manifest;

function* sectionsOf(names: string[], parent = ''): Generator<string> {
  for (const name of names) {
    const nested = join(parent, 'node_modules', name);
    const folder = existsSync(join(ROOT, nested)) ? nested : join('node_modules', name);
    const { version, license, dependencies = {} } = manifestAt(folder);
    const texts = globSync('{LICEN[CS]E,licen[cs]e}*', { cwd: join(ROOT, folder) }).map((file) =>
      read(join(folder, file)),
    );
    yield [`${name} - ${version} (${license})`, ...texts].join('\n\n');
    yield* sectionsOf(Object.keys(dependencies), folder);
  }
}

const bundled = globSync('out/*/licences.md', { cwd: ROOT }).flatMap((file) => {
  const sections = read(file)
    .split(/^## (?=\S+ - \d)/m)
    .slice(1);
  rmSync(join(ROOT, file));
  return sections;
});
const external = Object.keys(manifestAt('').dependencies ?? {}).filter((name) => name !== 'node');
const sections = new Set([...bundled, ...sectionsOf([...external, ...FONTS])].map((section) => section.trim()));
const heading =
  'Amide includes the software below. The licences of Electron and Chromium are in files beside the program.';
writeFileSync(
  join(ROOT, 'out/THIRD-PARTY-LICENCES.txt'),
  [heading, ...[...sections].sort()].join(`\n\n${'-'.repeat(80)}\n\n`),
);
