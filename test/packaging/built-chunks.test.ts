import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { MAIN_ENTRIES, mainChunks } from '../support/built-chunks.ts';
import { ROOT } from './run.ts';

const BUILT = join(ROOT, 'out/main');
const node = (...args: string[]) => promisify(execFile)(process.execPath, args);

test('every chunk of the build loads, also those that wait for a rare file', async () => {
  const chunks = mainChunks();
  const load = `const faults = [];
    for (const url of process.argv.slice(1)) await import(url).catch((error) => faults.push(url + ': ' + error));
    console.log(JSON.stringify(faults));`;
  const urls = chunks.map((name) => pathToFileURL(join(BUILT, name)).href);
  const { stdout } = await node('--input-type=module', '--eval', load, ...urls);
  expect(chunks).not.toEqual([]);
  expect(JSON.parse(stdout)).toEqual([]);
});

test.each(MAIN_ENTRIES)('%s compiles', async (name) => {
  await expect(node('--check', join(BUILT, name))).resolves.toMatchObject({ stderr: '' });
});
