import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { playInstrument } from '../../src-main/watch/simulated-instrument.ts';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { isSimulated } from '../../src-shared/simulator/marking.ts';
import { simulateSession } from '../../src-shared/simulator/session.ts';
import { toWorkingSpectrum } from '../../src-shared/spectrum/working-units.ts';
import { amide, amideJson } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const ONE_SLIDE = { protocol: 'saliva-slide', patients: 1, secondsPerScan: 0 };

test.each(['omnic-csv', 'pe-csv', 'jcamp'])('%s files read back as what was simulated, and say so', async (format) => {
  const folder = scratchFolder();
  await playInstrument(folder, { ...ONE_SLIDE, format });
  const names = readdirSync(folder);
  expect(names.map(isSimulated)).toEqual([true, true, true]);
  const [read] = readSpectra(readFileSync(join(folder, names[0]))).spectra;
  const [{ scans }] = simulateSession(ONE_SLIDE);
  const { y } = toWorkingSpectrum(read, { technique: 'ftir', unit: 'absorbance' });
  expect(Math.max(...y.map((value, i) => Math.abs(value - scans[0].spectrum.y[i])))).toBeLessThan(1e-4);
  expect(isSimulated(read.title ?? '')).toBe(format !== 'omnic-csv');
});

test('it stops at once when aborted', async () => {
  const stop = new AbortController();
  const endless = { protocol: 'atr-serum', patients: Infinity, secondsPerScan: 3600, signal: stop.signal };
  const played = await playInstrument(scratchFolder(), { ...endless, onFile: () => setTimeout(() => stop.abort()) });
  expect(played).toEqual({ files: 1, samples: [] });
});

test('it overwrites nothing', async () => {
  const folder = scratchFolder();
  await playInstrument(folder, ONE_SLIDE);
  await expect(playInstrument(folder, { ...ONE_SLIDE, seed: 2 })).rejects.toThrow(/already in/);
});

test('amide simulate plays scans, or writes a cohort that is marked as simulated', async () => {
  const folder = scratchFolder();
  const played = await amideJson('simulate', join(folder, 'scans'), '--pace', 0, '--patients', 1, '--scans', 4);
  expect(played).toMatchObject({ files: 12, pattern: '{patient}_{replicate}_{scan}' });
  await amideJson('simulate', folder, '--cohort', '--protocol', 'raman-serum', '--patients', 4);
  expect(await loadCohort(join(folder, 'cohort.csv'), {})).toMatchObject({ simulated: true, unit: 'counts' });
});

test('amide simulate refuses a fault that the protocol cannot have', async () => {
  const { code, stderr } = await amide('simulate', scratchFolder(), '--faults', 'spikes');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^atr-serum has no fault "spikes"/)]);
});
