import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from '@playwright/test';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { corpusEntries } from '../formats/support.ts';
import { amideJson } from '../support/cli.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';
import { setUpBench } from '../support/station.ts';
import { test } from './support/operator.ts';

interface Entry {
  file: string;
  family: string;
  points: number;
  probes: [x: number, y: number][];
}

function expectValues({ file, points, probes }: Entry, { x, y }: { x: number[]; y: number[] }): void {
  expect(x, file).toHaveLength(points);
  for (const [probeX, probeY] of probes) {
    const value = y[x.findIndex((position) => Math.abs(position - probeX) < 1e-4)];
    expect(Math.abs(value - probeY), `${file} at ${probeX}`).toBeLessThanOrEqual(1e-8 * Math.abs(probeY));
  }
}

test.skip(sharedIsMissing, '../shared is missing');

// `other-text` gathers what several readers read.
const kindOf = ({ family, file }: Entry): string => (family === 'other-text' ? file.slice(-3) : family);

/** For a reader with no file in the corpus. Its own tests check the values; the build must give the same as the source. */
function asSourceReads(file: string): Entry {
  const { format, spectra } = readSpectra(readFileSync(sharedPath(file)));
  const [{ x, y }] = spectra;
  return { file, family: format, points: x.length, probes: [10, x.length - 10].map((i) => [x[i], y[i]]) };
}

const oneOfEach = (): Entry[] => [
  ...[...Map.groupBy<string, Entry>(corpusEntries('read'), kindOf).values()].map(([first]) => ({
    ...first,
    file: `formats/${first.file}`,
  })),
  ...['ftir_test.jws', 'jobinyvon_test_spec_3s_cm-1.xml'].map((name) => asSourceReads(`awkward-inputs/files/${name}`)),
];

test('a real file of each format gives its values through the watched folder', async ({ desktop: { page, call } }) => {
  // With no name to go by, each waits in the Inbox, which plots it as its file holds it.
  const { path } = await setUpBench(call, { folder: { pattern: '', readTitles: false } });
  const entries = oneOfEach();
  for (const { file } of entries) copyFileSync(sharedPath(file), join(path, basename(file)));
  const waiting = async (): Promise<{ id: number; path: string; member: number | null }[]> =>
    (await call('inbox.list')).items.filter(({ member }) => (member ?? 1) === 1);
  await expect.poll(waiting).toHaveLength(entries.length);
  const items = await waiting();
  for (const entry of entries) {
    const { id } = items.find((item) => item.path === basename(entry.file));
    const spectrum = await page.evaluate(async (readingId) => {
      const { value } = await window.amide.call('inbox.plot', { readingId });
      return { x: [...value.x], y: [...value.y] };
    }, id);
    expectValues(entry, spectrum);
  }
});

test('and through the built command', async () => {
  for (const entry of oneOfEach()) {
    const { format, spectra } = await amideJson('read', sharedPath(entry.file));
    expect(format).toBe(entry.family);
    expectValues(entry, spectra[0]);
  }
});
