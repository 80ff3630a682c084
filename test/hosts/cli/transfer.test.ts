import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { amide, amideJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { sharedIsMissing } from '../../support/shared-data.ts';
import { transferFolds, writeFold } from '../../support/transfer.ts';

const SET = 'mixtures-raman-lange';

/** From 785 nm to 532 nm, on one fold. The benchmark has all of them. */
async function moveGlucose(training, splitAt) {
  const folder = scratchFolder();
  const files = writeFold(folder, SET, transferFolds(SET)[0], splitAt);
  const [model, moved] = ['model.json', 'moved.json'].map((name) => join(folder, name));
  await amideJson('train', files.train, ...training, '--out', model);
  const said = await amideJson('transfer', files.train, files.standards, '--model', model, '--out', moved);
  const before = await amide('validate', files.test, '--model', model, '--json');
  const after = await amideJson('validate', files.test, '--model', moved);
  return { ...files, model, moved, said, before, after };
}

describe.skipIf(sharedIsMissing)('a model that moves to a real second instrument', () => {
  test("of a quantity, is as good as the peer's best, and refuses another cohort", async () => {
    const { train, standards, model, moved, said, before, after } = await moveGlucose(['--quantity', 'glucose']);
    expect(JSON.parse(before.stdout).familiarRate).toBe(0);
    expect(said.reasons.join()).not.toContain('swapped');
    expect(after.rmse).toBeLessThan(3.11);
    expect(after.familiarRate).toBeGreaterThan(0.7);
    expect(Math.abs(Math.log(said.rmse / after.rmse))).toBeLessThan(Math.log(2.5));

    writeFileSync(train, readFileSync(train, 'utf8').split('\n').slice(0, -5).join('\n'));
    const { code, stderr } = await amide('transfer', train, standards, '--model', model, '--out', moved);
    expect([code, stderr]).toEqual([1, expect.stringContaining('it lacks 5 of the')]);
  }, 120_000);

  test('of classes, calls new samples there', async () => {
    const { before, after } = await moveGlucose(['--recipe', 'pls-da', '--positive', 'high'], 'glucose');
    expect(before.stderr).toContain('Every sample of this cohort is unfamiliar');
    expect(after.balancedAccuracy).toBeGreaterThan(0.75);
  }, 120_000);
});
