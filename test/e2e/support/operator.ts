import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { writeSpectrum } from '../../../src-shared/formats/writers.ts';
import { amideJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { launchDesktop } from './launch.ts';

/** `desktop` is a new station in Electron. Any script error or policy violation fails the test. */
export const test = base.extend({
  signedIn: [true, { option: true }],
  desktop: async ({ signedIn }, use) => {
    const desktop = await launchDesktop({ signedIn });
    await use(desktop);
    await desktop.close();
    expect(desktop.errors).toEqual([]);
  },
});

/** The path and text of a model trained on simulated patients. */
export async function simulatedModel(preset) {
  const folder = scratchFolder();
  const path = join(folder, 'model.json');
  const unit = preset === 'raman-serum' ? 'counts' : 'absorbance';
  await amideJson('simulate', folder, '--cohort', '--protocol', preset, '--patients', 40, '--separation', 8);
  await amideJson(
    'train',
    join(folder, 'cohort.csv'),
    '--recipe',
    'pls-da',
    '--unit',
    unit,
    '--positive',
    'positive',
    '--out',
    path,
  );
  return { path, text: readFileSync(path, 'utf8') };
}

export function exportScan(folder, name, { spectrum }, options = {}) {
  writeFileSync(join(folder, name), writeSpectrum(spectrum, { format: 'omnic-csv', unit: 'absorbance', ...options }));
}

/** As a scanner types: the keys' own times are 2 ms apart, however busy the machine is. */
export async function scanBarcode(page, code, last = 'Enter') {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const [index, key] of [...code, last].entries()) {
    const stroke = { key, timestamp: start + index * 0.002, windowsVirtualKeyCode: { Enter: 13, Tab: 9 }[key] };
    await session.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      text: { Enter: '\r', Tab: '' }[key] ?? key,
      ...stroke,
    });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...stroke });
  }
  await session.detach();
}

export async function chooseFile(page, name, file) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name, exact: true }).click();
  await (await chooser).setFiles(file);
}

export const openScreen = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click();
export const instruction = (page) => page.getByRole('status', { name: 'Instruction' });
/** Not by its text alone, which a live region repeats for a second. */
export const toastOf = (page, text) => page.locator('.toast').filter({ hasText: text });
export const rowOf = (page, table, text) =>
  page.getByRole('grid', { name: table }).getByRole('row').filter({ hasText: text });

export async function expectAccessible(page) {
  // Electron cannot open the extra page that axe would otherwise use.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)),
  ).toEqual([]);
}

/** How many pixels the first spectra chart has drawn. */
export const drawnPixels = (page) =>
  page
    .locator('canvas')
    .first()
    .evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, index) => index % 4 === 3 && value > 0).length;
    });
