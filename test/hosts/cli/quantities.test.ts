import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { amide, amideJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { sharedIsMissing, sharedPath } from '../../support/shared-data.ts';

describe.skipIf(sharedIsMissing)('protein in corn', () => {
  const folder = scratchFolder();
  const corn = (name) => sharedPath('quantities', 'corn-nir-cargill', name);
  const spectra = corn('spectra.csv');

  test("auto beats the peer's RMSE on its folds, and its intervals hold", async () => {
    const report = await amideJson('validate', spectra, '--quantity', 'Protein', '--folds', corn('folds.csv'));
    expect(report.rmse).toBeLessThan(0.85 * 0.0595);
    expect(Math.abs(report.coverage - 0.95)).toBeLessThanOrEqual(0.03);
  });

  test('a model passes on new samples, and fails on another instrument', async () => {
    const [heading, ...rows] = readFileSync(spectra, 'utf8').trim().split('\n');
    const [known, unseen, out] = ['known.csv', 'unseen.csv', 'model.json'].map((name) => join(folder, name));
    writeFileSync(known, [heading, ...rows.filter((_, row) => row % 4 > 0)].join('\n'));
    writeFileSync(unseen, [heading, ...rows.filter((_, row) => row % 4 === 0)].join('\n'));
    const { stdout } = await amide('train', known, '--quantity', 'protein (%)', '--recipe', 'svr', '--out', out);
    expect(stdout).toMatch(/RMSE 0\.\d+ %[^]*LIBSVM agrees/);
    expect((await amideJson('validate', unseen, '--model', out)).verdict.outcome).toBe('passed');
    const elsewhere = await amideJson('validate', corn('second-instrument.csv'), '--model', out);
    expect(elsewhere).toMatchObject({ verdict: { outcome: 'failed' }, familiarRate: 0 });
    expect(elsewhere.results).toHaveLength(80);
  });

  test.each([
    [['--positive', 'high'], /--positive is for classes/],
    [['--quantity', 'fat'], /No column is headed "fat".*\(--quantity\)/],
    [['--recipe', 'pls-da'], /tells classes apart/],
  ])('refuses %j', async (options, message) => {
    const { code, stderr } = await amide('validate', spectra, '--quantity', 'protein', ...options);
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});
