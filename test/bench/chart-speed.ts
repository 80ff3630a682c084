// npx node test/bench/chart-speed.ts: from a zoom key to the painted frame, on the Bench with 30 spectra of 7,469 points.
// It needs a build and a display.
import { expect } from '@playwright/test';
import { median } from 'd3-array';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { scanName } from '../../src-shared/simulator/session.ts';
import { launchDesktop } from '../e2e/support/launch.ts';
import { exportScan } from '../e2e/support/operator.ts';
import { setUpBench } from '../support/station.ts';

const SCANS = 30;
const REDRAWS = 40;

const { page, call, close } = await launchDesktop();
try {
  const { path } = await setUpBench(call, { preset: 'atr-serum' });
  const scans = simulateSample({
    protocol: 'atr-serum',
    seed: 1,
    faults: [null],
    scans: SCANS,
    secondsBetweenScans: 30,
    step: 3350 / 7467.99,
  });
  for (const scan of scans) exportScan(path, `${scanName('SIM-0001', scan)}.csv`, scan);
  await expect(page.getByText(`${SCANS} scans`)).toBeVisible({ timeout: 60_000 });
  await page.waitForTimeout(3000);

  const times = [];
  for (let count = 0; count < REDRAWS; count++) {
    const { ms, isRedrawn } = await page.locator('.spectra-layer').evaluate(
      async (element, key) => {
        const picture = () => element.querySelector('canvas').toDataURL();
        const before = picture();
        const start = performance.now();
        element.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return { ms: performance.now() - start, isRedrawn: picture() !== before };
      },
      count % 2 ? '0' : '+',
    );
    if (!isRedrawn) throw new Error('The zoom did not change the picture.');
    times.push(ms);
    await page.waitForTimeout(100);
  }
  const [usual, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(Math.round);
  console.log(`${SCANS} spectra of ${scans[0].spectrum.x.length} points redraw in ${usual} ms (${least} to ${most}).`);
} finally {
  await close();
}
