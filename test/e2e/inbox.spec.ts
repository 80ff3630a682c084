import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { scratchFolder } from '../support/scratch.ts';
import { setUpBench } from '../support/station.ts';
import { drawnPixels, expectAccessible, exportScan, openScreen, rowOf, scanBarcode, test } from './support/operator.ts';

const slide = (seed) => simulateSample({ protocol: 'saliva-slide', seed });

test('each waiting file shows its cause and is settled in one step', async ({ desktop: { page, call } }) => {
  const { path } = await setUpBench(call);
  const waiting = (name) => rowOf(page, 'Waiting files', name);
  async function settle(name, problem, answer) {
    await expect(waiting(name)).toContainText(problem);
    await waiting(name).click();
    await page.getByRole('button', { name: answer }).click();
    await expect(waiting(name)).toBeHidden();
  }

  const [unnamed, known, percent] = [slide(1), slide(2), slide(3)];
  unnamed.forEach((scan) => exportScan(path, `sample_${scan.replicate}.csv`, scan));
  known.forEach((scan) => exportScan(path, `P-2_${scan.replicate}.csv`, scan));
  exportScan(path, 'P-3_1.csv', percent[0], { unit: 'percent-transmittance' });
  writeFileSync(join(path, 'P-4_1.csv'), 'Dear colleague,\nthe instrument is booked on Friday.\n');
  await expect(page.getByRole('link', { name: 'Inbox' })).toContainText('5');
  await openScreen(page, 'Inbox');

  await waiting('P-3_1.csv').click();
  await expect.poll(() => drawnPixels(page)).toBeGreaterThan(500);
  await settle('P-3_1.csv', 'Unit in doubt', 'Read as % transmittance');

  for (const number of [1, 2, 3]) await waiting(`sample_${number}.csv`).getByRole('checkbox').check();
  await page.getByLabel('Patient ID').focus();
  await expectAccessible(page);
  await scanBarcode(page, 'P-1');
  await expect(waiting('sample_')).toHaveCount(0);

  await expect(waiting('P-4_1.csv')).toContainText('Refused');
  await page.getByRole('main').getByRole('button', { name: 'Dismiss' }).click();
  await page.getByRole('button', { name: 'Not a sample' }).click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByText('Nothing is waiting')).toBeVisible();

  exportScan(path, 'P-5_1.csv', known[0]);
  await settle('P-5_1.csv', 'Conflict', 'Keep it with P-2');
  exportScan(path, 'P-2_4.csv', slide(4)[0]);
  await settle('P-2_4.csv', 'Repeat or new?', 'A new specimen');

  const elsewhere = scratchFolder();
  const files = slide(6).map((scan) => {
    exportScan(elsewhere, 'scan.csv', scan);
    return [`P-6_${scan.replicate}.csv`, readFileSync(join(elsewhere, 'scan.csv'), 'utf8')];
  });
  const dataTransfer = await page.evaluateHandle((dropped) => {
    const transfer = new DataTransfer();
    for (const [name, text] of dropped) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();

  await openScreen(page, 'Patients');
  await expect(rowOf(page, 'Patients', 'P-6')).toContainText('Collected');
  await expect(rowOf(page, 'Patients', 'P-3')).toContainText('Waiting 1/3');
  await expect(rowOf(page, 'Patients', 'P-1')).toContainText('Collected');
  await rowOf(page, 'Patients', 'P-2').click();
  await expect(page.getByText('2 samples')).toBeVisible();

  await rowOf(page, 'Patients', 'P-3').click();
  await page.getByRole('tab', { name: 'Scans' }).click();
  await rowOf(page, 'Scans', 'P-3_1.csv').click();
  await page.getByRole('button', { name: 'Reassign' }).click();
  await page.getByLabel('Patient ID').fill('P-7');
  await page.getByRole('button', { name: 'Mistyped file name' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reassign' }).click();
  await expect(rowOf(page, 'Patients', 'P-7')).toContainText('Waiting 1/3');
});
