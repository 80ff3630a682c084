// Times the Bench's chart with 30 spectra of 7,469 points, in the built desktop app: node test/bench/chart-speed.ts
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

  // The page thread's CPU time, from the key to the painted frame, so that a busy machine does not count.
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busyMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const plot = await page.locator('.spectra-layer').elementHandle();
  const times = [];
  for (let count = 0; count < REDRAWS; count++) {
    const start = await busyMs();
    await plot.evaluate(
      async (element, key) => {
        element.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
      },
      count % 2 ? '0' : '+',
    );
    times.push((await busyMs()) - start);
  }
  const [usual, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(Math.round);
  console.log(`${SCANS} spectra of ${scans[0].spectrum.x.length} points redraw in ${usual} ms (${least} to ${most}).`);
} finally {
  await close();
}
