import { expect } from '@playwright/test';
import { simulateStandard } from '../../src-shared/simulator/standard.ts';
import { specimen } from '../support/review.ts';
import { setUpBench } from '../support/station.ts';
import { expectAccessible, exportScan, instruction, openScreen, rowOf, scanBarcode, test } from './support/operator.ts';

test('an instrument check fails, is accepted, and corrects the next patient', async ({ desktop: { page, call } }) => {
  const { path } = await setUpBench(call);
  const check = (name, seed, shift) =>
    exportScan(path, name, { spectrum: simulateStandard('saliva-slide', seed, shift) });
  await openScreen(page, 'Bench');
  await expect(instruction(page)).toContainText('Ready for the first sample');
  await scanBarcode(page, 'Polystyrene');
  await expect(instruction(page)).toContainText('Load the standard');
  check('Untitled.csv', 1, 0);
  await expect(instruction(page)).toContainText('The instrument check is done');
  check('Polystyrene 2.csv', 2, 2);
  await expect(instruction(page)).toContainText('The instrument check failed');

  await page.getByRole('link', { name: 'Open Quality' }).click();
  await rowOf(page, 'Instrument checks', 'Failed').getByRole('button', { name: 'Open' }).click();
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect(page.getByText('No result changes')).toBeVisible();
  await page.getByLabel('Reason').fill('The instrument was serviced');
  await page.getByRole('button', { name: 'Accept the check' }).click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(/next sample−(1\.9|2\.[01]) cm⁻¹/);
  await expectAccessible(page);

  specimen('positive', 1, { shift: 2 }).forEach((spectrum, i) => exportScan(path, `P1_${i + 1}.csv`, { spectrum }));
  await openScreen(page, 'Patients');
  await rowOf(page, 'Patients', 'P1').click();
  await expect(page.getByText(/^Axis corrected by −(1\.9|2\.[01]) cm⁻¹ \(polystyrene/)).toBeVisible();
});
