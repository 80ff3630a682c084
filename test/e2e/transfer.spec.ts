import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { cohortTable, keepRows } from '../support/cohorts.ts';
import { scratchFolder } from '../support/scratch.ts';
import { onSecondInstrument, PROTEIN, QUICK_REGRESSION, sera } from '../support/second-instrument.ts';
import { filesOf, importCohort, trainModel } from '../support/workbench.ts';
import { expectAccessible, openScreen, test } from './support/operator.ts';

test('a model is moved with standards that are measured under the IDs shown', async ({ desktop: { page, call } }) => {
  const [cohort, path, protocol] = [sera(24, 1), scratchFolder(), PRESET_PROTOCOLS['raman-serum']];
  const assayId = await call('assays.save', { name: 'Protein', protocol, quantity: PROTEIN });
  const folder = { path, assayId, instrument: 'Second', unit: 'counts', pattern: '{patient}_{replicate}' };
  await call('folders.add', { folder, takeOldFiles: true });
  const cohortId = await importCohort(call, assayId, { 'sera.csv': cohortTable(cohort, 'Total protein') });
  await trainModel(call, assayId, cohortId, QUICK_REGRESSION);

  await openScreen(page, 'Assays');
  await page.getByRole('tab', { name: 'Models' }).click();
  await page.getByRole('button', { name: 'Move to an instrument' }).click();
  const shown = page.getByRole('table', { name: 'Standards to measure' }).getByText(/^XFER-/);
  await expect(shown).toHaveCount(8);
  const ids = await shown.allTextContents();
  const rows = cohort.rows.map((row) => ({ ...row, patient: `XFER-${row.patient}` }));
  const standards = onSecondInstrument(keepRows({ ...cohort, rows }, ({ patient }) => ids.includes(patient)));
  for (const [name, text] of Object.entries(filesOf(standards))) writeFileSync(join(path, name), text);
  await page.getByLabel('Instrument to move it to').selectOption({ label: 'Second' });
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(8);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Make it from 8 standards' }).click();

  // Training yields to everything else on the machine, other tests included.
  await page.getByRole('link', { name: /Version 2/ }).click({ timeout: 120_000 });
  await expect(page.getByRole('region', { name: 'Predicted against reference' })).toContainText('The standards');
  // So few patients leave the moved model's R² in doubt, and the transfer's verdict agrees with the model's.
  for (const text of ['Needs an override', 'The transfer is not good enough'])
    await expect(page.getByRole('main')).toContainText(text);
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('screens new samples on Second');
});
