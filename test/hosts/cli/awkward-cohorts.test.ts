import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { amide, amideJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { sharedIsMissing, sharedPath } from '../../support/shared-data.ts';
import { readCohortTable } from '../../support/tables.ts';

const awkward = (name) => sharedPath('awkward-inputs/cohorts', name);
const validate = (name, ...options) =>
  amideJson('validate', awkward(name), '--recipe', 'pls-da', '--threads', 1, ...options);

describe.skipIf(sharedIsMissing)('through the built command', () => {
  let reference;
  beforeAll(async () => (reference = await validate('reference-cohort.csv')));

  test.each([
    ['cohort.xlsx'],
    ['merged-ids.xlsx'],
    ['metabo-cols.csv'],
    ['sampleid-replica.csv'],
    ['group-is-site.csv', '--label-column', 'Status'],
    ['label-is-name.csv'],
    ['cols-wavenumber-corner.csv'],
    ['cols-label-in-name.csv', '--pattern', '{label}_{patient}_{replicate}'],
    ['head-spc.csv'],
    ['long.csv'],
    ['quasar.tab'],
    ['cohort.mat'],
    ['first-heading-fullwidth.csv'],
    ['sheet-per-batch.xlsx'],
  ])('%s is the reference cohort', async (name, ...options) => {
    const { patients, spectra, classes, curves } = reference;
    expect(await validate(name, ...options)).toMatchObject({ patients, spectra, classes, curves });
  });

  test.each(['class-folders', 'label-sheet-xlsx'])('%s has a spectrum for each patient', async (name) => {
    expect(await validate(name)).toMatchObject({ patients: 20, spectra: 20, classes: ['case', 'control'] });
  });

  test('replicates named P01_1 do not pass as patients', async () => {
    const { patients, balancedAccuracy } = await validate('reference-no-signal.csv');
    expect(await validate('null-id-per-spectrum.csv')).toMatchObject({ patients, balancedAccuracy });
    expect(patients).toBe(20);
  });

  test('the preview warns of replicates whose IDs say nothing', async () => {
    const [headings, ...rows] = readFileSync(awkward('null-id-per-spectrum.csv'), 'utf8').trim().split('\n');
    const path = join(scratchFolder(), 'cohort.csv');
    writeFileSync(path, [headings, ...rows.map((row, i) => row.replace(/^[^,]+/, `k${(i * 7919) % 1009}`))].join('\n'));
    expect((await amideJson('preview', path)).warnings).toEqual([expect.stringMatching(/k0\b/)]);
    expect((await amideJson('preview', awkward('reference-no-signal.csv'))).warnings).toEqual([]);
  });

  test('two candidates for the label are named, with the option that decides', async () => {
    const { code, stdout, stderr } = await amide('validate', awkward('group-is-site.csv'), '--json');
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/Both "Group" and "Status" could be the label.*--label-column/);
  });

  test('the columns, counts and unit are stated', async () => {
    const { stdout } = await amide('preview', awkward('fractionT.csv'));
    expect(stdout).toMatch(
      /"patient" +patient ID +P01.*20 patients, 20 samples, 60 spectra, 2 classes.*as a fraction/s,
    );
    const { counts, sheets } = await amideJson('preview', awkward('sheet-per-batch.xlsx'), '--sheet', 'Batch 2');
    expect([counts.patients, sheets.map(({ used }) => used)]).toEqual([8, [false, true]]);
  });

  test('transmittance as a fraction gives the reference’s absorbance', async () => {
    const [absorbance, converted] = await Promise.all(
      ['reference-cohort.csv', 'fractionT.csv'].map((name) => readCohortTable(readFileSync(awkward(name)))),
    );
    expect(converted.spectra.map((y) => [...y])).toEqual(
      absorbance.spectra.map((y) => Array.from(y, (value) => expect.closeTo(value, 3))),
    );
  });
});
