// Takes the manual's screenshots, of simulated patients, in the built desktop app: npm run screenshots
import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { scanName, simulatedPattern, simulateSession } from '../../src-shared/simulator/session.ts';
import { launchDesktop } from './support/launch.ts';
import { exportScan, instruction, openScreen, rowOf, simulatedModel } from './support/operator.ts';
import { scratchFolder } from '../support/scratch.ts';

const IMAGES = join(import.meta.dirname, '../../docs/images');
const SAMPLE_MS = 40 * 60_000;
const PATIENCE = { timeout: 120_000 };
const [{ id: preset, name, protocol }] = PROTOCOL_PRESETS;
const path = scratchFolder();

/** Writes scans as if the last had been taken at `endsAt`. */
function measure(patient, scans, endsAt) {
  for (const scan of scans) {
    const file = `${scanName(patient, scan)}.csv`;
    const time = new Date(endsAt - (scans.at(-1).time - scan.time));
    exportScan(path, file, scan);
    utimesSync(join(path, file), time, time);
  }
}

const session = [...simulateSession({ protocol: preset, patients: 10, separation: 8, faultRate: 0.2, seed: 4 })];
session.forEach(({ patient, scans }, index) =>
  measure(patient, scans, Date.now() - (session.length - index + 1) * SAMPLE_MS + scans.at(-1).time),
);
const onBench = simulateSample({ protocol: preset, seed: 5, dryingSpeed: 0.8 }).filter(
  ({ replicate, waterLeft }) => replicate === 1 || (replicate === 2 && waterLeft > 0.12),
);
measure('SIM-0011', onBench, Date.now());

const model = await simulatedModel(preset);
const { app, page, call, close } = await launchDesktop();
async function capture(window, image) {
  // Long enough for the spectra to arrive and be drawn.
  await window.waitForTimeout(1500);
  await window.screenshot({ path: join(IMAGES, `${image}.png`) });
}

try {
  mkdirSync(IMAGES, { recursive: true });
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1366, 768));
  await page.emulateMedia({ colorScheme: 'light' });
  const assayId = await call('assays.save', { name, protocol });
  const { id } = await call('models.load', { assayId, bytes: new TextEncoder().encode(model.text) });
  await call('models.approve', {
    id,
    override: 'Simulated.',
    verification: { instruments: ['Simulated FTIR'], note: 'Simulated.' },
  });
  const folder = { path, assayId, instrument: 'Simulated FTIR', unit: 'absorbance', pattern: simulatedPattern(preset) };
  await call('folders.add', { folder, takeOldFiles: true });
  await expect(rowOf(page, 'Queue', 'SIM-0011')).toContainText('Waiting 1/3', PATIENCE);
  await expect(instruction(page)).toContainText('Still drying, about', PATIENCE);
  await expect(page.getByText('Reading files')).toBeHidden(PATIENCE);
  await capture(page, 'bench');

  const opened = app.waitForEvent('window');
  await call('host.toggleStrip');
  await capture(await opened, 'strip');
  await call('host.toggleStrip');

  await page.emulateMedia({ colorScheme: 'dark' });
  await openScreen(page, 'Patients');
  await rowOf(page, 'Patients', 'positive').first().click();
  await page.getByLabel('Differences').check();
  await capture(page, 'patient');

  await page.emulateMedia({ colorScheme: 'light' });
  await call('demo.start', { protocol: 'saliva-slide' });
  await expect(rowOf(page, 'Queue', 'SIM-0009')).toBeVisible(PATIENCE);
  await openScreen(page, 'Review');
  await rowOf(page, 'Batch', 'positive').first().click();
  await capture(page, 'review');
  await openScreen(page, 'Quality');
  await page.getByRole('tab', { name: 'Instrument' }).click();
  await capture(page, 'instrument');
} finally {
  await close();
}
