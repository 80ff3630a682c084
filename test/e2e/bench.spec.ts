import { expect } from '@playwright/test';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { scanName } from '../../src-shared/simulator/session.ts';
import { setUpBench } from '../support/station.ts';
import {
  drawnPixels,
  expectAccessible,
  exportScan,
  instruction,
  openScreen,
  rowOf,
  scanBarcode,
  simulatedModel,
  test,
  toastOf,
} from './support/operator.ts';

const separation = 8;

test('one sample goes through its drying series, a fault and its repeat, to a result that a correction then changes', async ({
  desktop: { page, call },
}) => {
  const { path } = await setUpBench(call, { preset: 'atr-serum', model: (await simulatedModel('atr-serum')).text });
  const scans = simulateSample({
    protocol: 'atr-serum',
    seed: 11,
    kind: 'positive',
    separation,
    faults: [null, 'ethanol', null, null],
  });
  const series = (replicate) => scans.filter((scan) => scan.replicate === replicate);
  const measure = (some) => some.forEach((scan) => exportScan(path, `${scanName('SIM-0100', scan)}.csv`, scan));
  const sample = page.getByRole('region', { name: 'Sample', exact: true });

  measure(series(1).slice(0, 3));
  await expect(page.getByRole('region', { name: 'Replicate 1, wet to dry' })).toContainText('3 scans');
  await expect(instruction(page)).toContainText('Still drying');
  await expect(sample).toContainText('SIM-0100');
  await expect(sample).toContainText('Simulated');
  await expect.poll(() => drawnPixels(page)).toBeGreaterThan(1000);
  await expect(page.getByRole('region', { name: 'Water in the drop' })).toContainText('Dry, once steady');

  await page.clock.setSystemTime(Date.now() + 10 * 60_000);
  await expect(instruction(page)).toContainText('The next scan is overdue');
  await page.clock.setSystemTime(Date.now());

  await page.getByRole('button', { name: 'Sound off' }).click();
  await page.evaluate(() => {
    window.notes = [];
    OscillatorNode.prototype.stop = function () {
      window.notes.push(this.frequency.value);
    };
  });
  measure(series(1).slice(3));
  await expect(instruction(page)).toHaveText('Dry. Clean the crystal and load replicate 2');
  await expect.poll(() => page.evaluate(() => window.notes)).toEqual([660, 880]);
  measure(series(2));
  await expect(instruction(page)).toContainText('Ethanol on the crystal');
  await expect(sample.getByRole('button', { name: 'Replicate 2: Failed' })).toBeVisible();
  await expectAccessible(page);
  measure(series(3));
  await expect(instruction(page)).toHaveText('Dry. Clean the crystal and load replicate 4');
  await expect(rowOf(page, 'Queue', 'SIM-0100')).toContainText('Waiting 2/3');
  measure(series(4));
  await expect(instruction(page)).toContainText('Sample complete');
  await expect(rowOf(page, 'Queue', 'SIM-0100')).toContainText('positive');

  await page.getByRole('link', { name: 'SIM-0100' }).click();
  const result = page.getByRole('region', { name: 'Result', exact: true });
  await expect(result).toContainText('3 of 3 passed');
  await expect(result).toContainText('for research use until validated by this laboratory');
  await expect(page.getByText('Mean of negative')).toBeVisible();
  await page.getByRole('tab', { name: 'Bands behind the result' }).click();
  await expect(page.getByRole('table', { name: 'Strongest bands' })).toContainText(/For|Against/);
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Checks' }).click();
  await expect(page.getByRole('row', { name: /^Ethanol/ })).toContainText(/passed.*failed.*passed.*passed/);

  await page.getByRole('tab', { name: 'Scans' }).click();
  await page.getByRole('grid', { name: 'Scans' }).press('Control+a');
  await page.getByRole('button', { name: 'Exclude' }).click();
  await page.getByLabel('Reason').fill('The wrong tube');
  await page.getByLabel('Reason').press('Enter');
  await page.getByRole('button', { name: 'Finish the sample' }).click();
  await expect(page.getByRole('dialog')).toContainText('It will be invalid');
  await page.getByRole('dialog').getByRole('button', { name: 'Finish the sample' }).click();
  await expect(result).toContainText('No scans');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(result).toContainText('3 of 3 passed');
  await page.getByRole('tab', { name: 'Versions' }).click();
  await expect(page.getByRole('table', { name: 'Versions' })).toContainText(/positive.*Invalid.*positive/);
});

test('a Raman sample and a slide sample reach their results, each on its own bench', async ({
  desktop: { page, call },
}) => {
  const benches = [
    {
      preset: 'raman-serum',
      instrument: 'Raman',
      unit: 'counts',
      kind: 'negative',
      axis: 'Raman shift (cm⁻¹)',
      rises: true,
    },
    {
      preset: 'saliva-slide',
      instrument: 'Microscope',
      unit: 'absorbance',
      kind: 'positive',
      axis: 'Wavenumber (cm⁻¹)',
      rises: false,
    },
  ];
  const models = await Promise.all(benches.map(({ preset }) => simulatedModel(preset)));
  for (const [index, { preset, instrument, unit, kind, axis, rises }] of benches.entries()) {
    const { path, benchId } = await setUpBench(call, { preset, folder: { instrument }, model: models[index].text });
    if (index > 0) await page.getByLabel('Instrument', { exact: true }).selectOption(String(benchId));
    await expect(instruction(page)).toHaveText(/^A control is due\.\s+Measure .*-POS before any patient$/);

    const [first, ...rest] = simulateSample({ protocol: preset, seed: 21, kind, separation });
    const measure = (scan) => exportScan(path, `${scanName('SIM-0200', scan)}.jdx`, scan, { format: 'jcamp', unit });
    measure(first);
    await expect(instruction(page)).toHaveText('Good scan. Load replicate 2');
    await expect(page.getByRole('region', { name: 'Checks of replicate 1' })).toContainText('Passed');
    await expect(page.getByText('Water in the drop')).toBeHidden();
    rest.forEach(measure);
    await expect(rowOf(page, 'Queue', 'SIM-0200')).toHaveText(new RegExp(kind));

    const chart = page.getByRole('region', { name: 'Replicates' });
    await expect(chart).toContainText(axis);
    const tickAt = async (text) => (await chart.getByText(text, { exact: true }).first().boundingBox()).x;
    expect((await tickAt(rises ? '1400' : '3000')) > (await tickAt(rises ? '800' : '1500'))).toBe(rises);
  }
  await expectAccessible(page);
});

test('a barcode reaches the bench wherever the focus is, and the strip follows', async ({
  desktop: { app, page, call },
}) => {
  const { path } = await setUpBench(call, { folder: { pattern: '' } });
  const sample = page.getByRole('region', { name: 'Sample', exact: true });
  await page.getByRole('tab', { name: 'Worklist' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a worklist' }).click();
  await (
    await chooser
  ).setFiles({
    name: 'today.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('Patient,Sample\n007,T-1\n008,T-2\n009,T-3\n1001,1000\n1002,1001\n'),
  });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('tab', { name: 'Worklist' })).toContainText('5 to do');

  await page.getByRole('button', { name: 'Sound off' }).focus();
  await scanBarcode(page, 'T-1');
  await expect(sample).toContainText(/On the bench.*007/);
  await expect(page.getByRole('button', { name: 'Sound off' })).toBeVisible();
  simulateSample({ protocol: 'saliva-slide', seed: 31 }).forEach((scan) =>
    exportScan(path, `sample_${scan.replicate}.csv`, scan),
  );
  await expect(sample).toContainText('Collected');
  await expect(page.getByRole('tab', { name: 'Worklist' })).toContainText('4 to do');

  await rowOf(page, 'Worklist', '1002').dblclick();
  await expect(sample).toContainText(/On the bench.*1002/);

  await openScreen(page, 'Patients');
  const search = page.getByRole('searchbox');
  await expect(search).toBeVisible();
  await scanBarcode(page, 'T-2');
  await expect(toastOf(page, 'T-2 is on the bench')).toBeVisible();
  await expect(rowOf(page, 'Patients', '007')).toContainText('Collected');
  // The list shows one patient when this Enter comes, and it is not the one that was scanned.
  await page.keyboard.press('Control+f');
  await scanBarcode(page, 'T-3');
  await expect(page.getByText('Nobody found')).toBeVisible();
  await expect(page.getByText('Choose a patient')).toBeVisible();
  await scanBarcode(page, 'T-1');
  await expect(search).toHaveValue('T-1');
  await expect(page.getByRole('region', { name: 'Patient', exact: true })).toContainText('007');

  await page.keyboard.press('Control+1');
  await expect(sample).toContainText(/On the bench.*008/);
  await page.getByLabel('Patient or sample ID').fill('00');
  await scanBarcode(page, 'X-9');
  await expect(page.getByLabel('Patient or sample ID')).toHaveValue('00');
  await expect(instruction(page)).toContainText('X-9 is not on the worklist');
  await expect(sample).not.toContainText('On the bench');

  const opened = app.waitForEvent('window');
  await page.getByRole('button', { name: 'Strip' }).click();
  const strip = await opened;
  await expect(strip.getByRole('heading')).toContainText('007');
  await scanBarcode(strip, 'T-3');
  await expect(strip.getByRole('heading')).toContainText('009');
  await expect(instruction(strip)).toContainText('Load replicate 1');
  await expect(instruction(page)).toContainText('Load replicate 1');
  await expectAccessible(strip);

  await page.getByRole('tab', { name: 'Worklist' }).click();
  const putOn = page.getByRole('tabpanel').getByRole('button', { name: 'Put on' });
  await rowOf(page, 'Worklist', '008').click();
  await expect(putOn).toBeEnabled();
  await call('worklist.clear');
  await call('worklist.import', { bytes: new TextEncoder().encode('Patient\n010\n') });
  await expect(rowOf(page, 'Worklist', '010')).toBeVisible();
  await expect(putOn).toBeDisabled();
});
