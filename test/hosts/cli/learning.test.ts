import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { amide, amideJson } from '../../support/cli.ts';
import { cohortOf, cohortTable } from '../../support/cohorts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { bandRows } from '../../support/steps.ts';

const folder = scratchFolder();
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const cohort = file('cohort.csv', cohortTable(cohortOf(bandRows({ points: 40 }))));
const sheet = (heading, cell) =>
  [`patient,${heading}`, ...range(24).map((patient) => `P${patient},${cell(patient)}`)].join('\n');
const quick = ['--recipe', 'pls-da', '--threads', 1];

test('train writes a model and prints its report, and validate tests that model on new patients', async () => {
  const out = join(folder, 'model.json');
  const report = await amideJson(
    'train',
    cohort,
    ...quick,
    '--out',
    out,
    '--positive',
    'healthy',
    '--sensitivity',
    0.95,
  );
  expect(report).toMatchObject({
    balancedAccuracy: 1,
    positive: 'healthy',
    warnings: [],
    calls: { targets: { sensitivity: 0.95, specificity: 0.9 } },
  });
  expect(JSON.parse(readFileSync(out, 'utf8')).report).toEqual(report);
  const later = file('later.csv', cohortTable(cohortOf(bandRows({ points: 40, seed: 2 }))));
  expect((await amide('validate', later, '--model', out)).stdout).toMatch(
    /24 samples of 24 patients.*\nVerdict: passed\n[^]*\nBalanced accuracy 1\.000/,
  );
});

test('the operating point is chosen on the command line, and a setting that its rule ignores is refused', async () => {
  const { calls, positive } = await amideJson('validate', cohort, ...quick, '--cut-off', 0.3, '--positive', 'ILL');
  expect([positive, calls]).toMatchObject(['ill', { rule: 'cut-off', cutOff: 0.3 }]);
  const { stderr } = await amide('validate', cohort, ...quick, '--rule', 'rule-out', '--specificity', 0.8);
  expect(stderr).toContain('rule-out, which takes no --specificity');
});

test('operating-point gives a trained model the calls that training with that rule would', async () => {
  const [guarded, moved, direct] = ['guarded', 'moved', 'direct'].map((name) => file(`${name}.json`, ''));
  const rule = ['--rule', 'rule-out', '--sensitivity', 0.95];
  const report = await amideJson('train', cohort, ...quick, '--out', guarded);
  await amide('train', cohort, ...quick, ...rule, '--out', direct);
  await amide('operating-point', guarded, ...rule, '--out', moved);
  expect(JSON.parse(readFileSync(moved, 'utf8'))).toEqual(JSON.parse(readFileSync(direct, 'utf8')));
  expect((await amideJson('operating-point', moved, '--sensitivity', 0.8)).calls.rule).toBe('rule-out');
  expect(await amideJson('operating-point', guarded)).toEqual(report);
});

test('validate takes a printed recipe, folds and further columns', async () => {
  const recipe = file('recipe.json', (await amide('recipes', 'pls-da')).stdout);
  const folds = file(
    'folds.csv',
    sheet('repeat1', (patient) => 1 + (patient % 3)),
  );
  const extras = file(
    'extras.csv',
    sheet('operator', (patient) => ['Ana', 'Ben'][patient % 2]),
  );
  const report = await amideJson(
    'validate',
    cohort,
    '--recipe',
    recipe,
    '--folds',
    folds,
    '--extras',
    extras,
    '--threads',
    1,
  );
  expect(report).toMatchObject({
    balancedAccuracy: 1,
    auroc: 1,
    folds: 3,
    repeats: 1,
    warnings: [expect.stringContaining('"operator"')],
  });
});

test("validate follows a paper's protocol, and permute gives a p-value", async () => {
  expect(await amideJson('validate', cohort, ...quick, '--protocol', 'paper')).toMatchObject({
    testAccuracy: 1,
    testSpectraWithPatientInTraining: 72,
  });
  expect((await amideJson('permute', cohort, ...quick, '--components', 2, '--permutations', 19)).pValue).toBe(0.05);
});

test.each([
  [['validate', cohort, '--recipe', 'pls'], /neither a recipe file nor a built-in recipe \(auto, pls-da/],
  [['validate', cohort, '--recipe', cohort], /not valid JSON/],
  [['permute', cohort, '--recipe', 'dissimilarity', '--components', 3], /--components does not apply/],
  [['permute', cohort, '--permutations', 'many'], /whole number/],
  [['train', cohort, ...quick, '--out', join(folder, 'absent', 'model.json')], /Cannot write the model/],
  [['train', cohort, '--recipe', 'gwo-svm-raman', '--out', join(folder, 'never.json')], /range 600 to 1800 is outside/],
])('refusal %# exits 1 with its cause and no stack', async (args, message) => {
  const { code, stdout, stderr } = await amide(...args, '--json');
  expect([code, stdout, existsSync(join(folder, 'never.json'))]).toEqual([1, '', false]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});
