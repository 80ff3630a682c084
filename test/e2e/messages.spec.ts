import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startReceiver } from '../support/hl7-receiver.ts';
import { order } from '../support/order-messages.ts';
import { unmarkedModel, writeDeposits } from '../support/records.ts';
import { releaseAll } from '../support/review.ts';
import { scratchFolder } from '../support/scratch.ts';
import { setUpBench } from '../support/station.ts';
import { expectAccessible, instruction, openScreen, rowOf, test } from './support/operator.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

/** Chromium's own log does not see these. */
const socketsOf = (app) =>
  app.evaluate(() => process.report.getReport().libuv.filter(({ type }) => type === 'tcp' || type === 'udp').length);

test('a condition is noted at the Bench, and a result that is refused is seen and sent again', async ({
  desktop: { app, page, call },
}) => {
  const capture = async (name) => {
    await expectAccessible(page);
    if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });
  };
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1366, 768));
  const { path, assayId } = await setUpBench(call, { model: await unmarkedModel() });
  const folder = scratchFolder();
  const orders = [1, 2, 3, 4].map((n) =>
    order({ [`A${n}`]: n < 4 ? 'SCR' : 'OTHER' }, `DEMO-${n}`, { name: `Simulated^No${n}` }),
  );
  writeFileSync(join(folder, 'orders.hl7'), orders.join(''));
  await call('orders.saveSettings', { folder, codes: [{ code: 'SCR', assayId }] });
  await expect.poll(async () => (await call('messages.received')).total).toBe(4);
  await openScreen(page, 'Bench');
  await expect(instruction(page)).toContainText('Measure QC-POS before any patient');
  await capture('due');
  await press(page, 'Put on QC-POS');
  await expect(instruction(page)).toContainText('Load replicate 1');
  await press(page, 'Take off');

  for (const [seed, patient] of ['DEMO-1', 'DEMO-2', 'DEMO-3'].entries()) {
    writeDeposits(path, patient, seed + 1, { kind: 'negative' });
    await expect(page.getByRole('region', { name: 'Sample', exact: true })).toContainText(
      new RegExp(`${patient}.*negative`),
    );
  }
  await press(page, 'Specimen condition');
  await page.getByLabel('Blood-stained').check();
  await capture('condition');
  await press(page, 'Save');
  await expect(page.getByText('Specimen condition: Blood-stained')).toBeVisible();
  await capture('bench');
  await openScreen(page, 'Review');
  await expect(page.getByRole('region', { name: 'Sample under the cursor' })).toContainText('Blood-stained');
  await capture('review');
  await releaseAll(call);
  expect(await socketsOf(app)).toBe(0);

  const receiver = await startReceiver(({ ack, count }) =>
    count === 2 ? ack('AE', '|Patient not registered') : ack('AA'),
  );
  await openScreen(page, 'Settings');
  await page.getByRole('tab', { name: 'HL7' }).click();
  await page.getByLabel('Over the network (MLLP)').check();
  await page.getByLabel('Laboratory system’s address').fill('127.0.0.1');
  await page.getByLabel('Its port').fill(String(receiver.port));
  await capture('settings');
  await press(page, 'Save');
  await expect(page.getByText('The laboratory system has refused a result')).toBeVisible();
  expect(await socketsOf(app)).toBe(1);

  await page.getByRole('link', { name: 'Message log' }).click();
  await expect(page.getByText('AE: Patient not registered')).toBeVisible();
  await page.locator('.toast').getByRole('button').click();
  await capture('messages');
  await page.getByRole('link', { name: 'DEMO-2' }).click();
  await expect(page.getByText('To the laboratory system: refused.')).toBeVisible();
  await capture('patient');
  await page.getByRole('link', { name: 'Messages' }).click();
  await press(page, 'Send again');
  await page.getByLabel('Reason').fill('Now registered');
  await press(page.getByRole('dialog'), 'Send again');
  await page.getByRole('searchbox').fill('');
  await expect(rowOf(page, 'Results out', 'Arrived')).toHaveCount(3);
  await page.getByLabel('Orders in').check();
  await expect(rowOf(page, 'Orders in', 'Rejected')).toHaveCount(1);
  await capture('received');
  await receiver.stop();
});
