import { once } from 'node:events';
import { connect } from 'node:net';
import { expect } from '@playwright/test';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { freePort } from '../support/seats.ts';
import { order } from '../support/order-messages.ts';
import { setUpBench } from '../support/station.ts';
import { expectAccessible, exportScan, openScreen, rowOf, scanBarcode, test } from './support/operator.ts';

test('a manager opens the port, an urgent order leads and finds its scanned tube, and a late one is answered', async ({
  desktop: { page, call },
}) => {
  const { path } = await setUpBench(call);
  const measure = (name, seed) =>
    simulateSample({ protocol: 'saliva-slide', seed }).forEach((scan) =>
      exportScan(path, `${name}_${scan.replicate}.csv`, scan),
    );
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  measure('P3', 30);

  const port = await freePort();
  await openScreen(page, 'Settings');
  await page.getByRole('tab', { name: 'Orders' }).click();
  await page.getByLabel('Listen for orders over MLLP').check();
  await page.getByLabel('Port', { exact: true }).fill(String(port));
  await press('Add a code');
  await page.getByLabel('Code 1', { exact: true }).fill('SCR');
  await press('Save');
  await expect(page.getByText(`Listening on port ${port}`)).toBeVisible();
  await expectAccessible(page);

  await expect.poll(async () => (await call('patients.search', { text: 'P3' })).total).toBe(1);
  const socket = connect({ host: '127.0.0.1', port });
  for (const message of [
    order('1001', 'P1', { tube: 'T-1' }),
    order('1002', 'P2', { tube: 'T-2', name: 'Chen^Bo', priority: 'S' }),
    order('1003', 'P3', { tube: 'T-3', name: 'Roy^Di' }),
    order('1004', 'P1', { tube: 'T-4', name: 'Fox^Ed' }),
  ]) {
    socket.write(`\v${message}\x1c\r`);
    await once(socket, 'data');
  }
  socket.destroy();

  await openScreen(page, 'Bench');
  await page.getByRole('tab', { name: 'Worklist' }).click();
  await expect(rowOf(page, 'Worklist', /T-\d/).first()).toContainText(/P2.*Urgent.*1002/);
  await scanBarcode(page, 'T-2');
  await expect(page.getByText('On the bench', { exact: true })).toBeVisible();
  measure('sample', 31);
  await expect(rowOf(page, 'Worklist', 'T-2')).toContainText('Done');

  await openScreen(page, 'Inbox');
  const questions = page.getByRole('region', { name: 'Orders that wait' });
  await expect(questions).toContainText('The order gives P1 as Ed Fox, but an earlier order has Ann Lee.');
  await expectAccessible(page);
  await press('Remove the order');
  await press('Yes, this is its specimen');
  await expect(questions).toBeHidden();

  await openScreen(page, 'Patients');
  await rowOf(page, 'Patients', 'P3').click();
  await expect(page.getByRole('region', { name: 'Patient', exact: true })).toContainText(
    /Di Roy.*Order 1003.*Dr Ngozi Okafor/,
  );
});
