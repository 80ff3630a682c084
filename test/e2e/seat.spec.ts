import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { MANAGER, OPERATOR, VIEWER } from '../support/accounts.ts';
import { specimen } from '../support/review.ts';
import { freePort, layCable, LOOPBACK } from '../support/seats.ts';
import { setUpBench } from '../support/station.ts';
import { launchDesktop } from './support/launch.ts';
import {
  chooseFile,
  expectAccessible,
  exportScan,
  instruction,
  openScreen,
  rowOf,
  scanBarcode,
  simulatedModel,
  test,
} from './support/operator.ts';
import { savedBy } from './support/saving.ts';

const NAME = 'Quenby Zatopek';
const idOf = (number: number): string => `SIM-DESK${number}`;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const screens = (page: Page) => page.getByRole('navigation', { name: 'Screens' }).getByRole('link');

async function signInAs(page: Page, { username, password }: typeof MANAGER): Promise<void> {
  await page.getByLabel('User name').fill(username);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
  await screens(page).first().waitFor();
}

async function editName(page: Page, patient: string, name: string): Promise<void> {
  await openScreen(page, 'Patients');
  await rowOf(page, 'Patients', patient).click();
  await button(page, 'Edit the patient’s details').click();
  await page.getByLabel('Name', { exact: true }).fill(name);
}

function filesHolding(text: string, folders: string[]): string[] {
  const entries = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return paths.filter((path) => (['utf8', 'utf16le'] as const).some((as) => readFileSync(path).includes(text, 0, as)));
}

test('a day at two desks: one measures while the other reviews and signs', async ({ desktop }) => {
  const { page: bench, call } = desktop;
  const [model, port, launched] = await Promise.all([
    simulatedModel('saliva-slide'),
    freePort(),
    launchDesktop({ signedIn: false }),
  ]);
  const { path, benchId } = await setUpBench(call, { model: model.text });
  const cable = await layCable(port);
  let seat = launched;
  let office = seat.page;
  let seed = 100;
  const exportAs = (code: string, kind: string): void =>
    specimen(kind, seed++).forEach((spectrum, i) =>
      exportScan(path, `${code}_${i + 1}.jdx`, { spectrum }, { format: 'jcamp', title: 'simulated' }),
    );
  async function measure(number: number): Promise<void> {
    await scanBarcode(bench, idOf(number));
    await expect.poll(async () => (await call('bench.get', { id: benchId })).placement?.patient).toBe(idOf(number));
    exportAs(idOf(number), number === 2 ? 'positive' : 'negative');
    await expect(rowOf(bench, 'Queue', idOf(number))).toContainText(number === 2 ? 'positive' : 'negative');
  }

  await test.step('pair', async () => {
    await openScreen(bench, 'Settings');
    await bench.getByRole('tab', { name: 'Seats' }).click();
    await bench.getByLabel('Let paired PCs connect').check();
    await bench.getByLabel('Network').selectOption(LOOPBACK);
    await bench.getByLabel('Port', { exact: true }).fill(String(port));
    await button(bench, 'Save').click();
    await button(bench, 'Pair a seat').click();
    await bench.getByLabel('Name of the seat').fill('Office');
    await bench.keyboard.press('Enter');
    const code = await bench.getByText(/^\w{4}-\w{4}-\w{4}$/).innerText();

    await button(office, 'Connect to a station').click();
    await office.getByRole('dialog').getByLabel('Address').fill(cable.address);
    await office.getByLabel('Code').fill('2222-2222-2222');
    await office.keyboard.press('Enter');
    await expect(office.getByRole('alert')).toContainText('That code is wrong');
    await expect(bench.getByRole('dialog')).toContainText('4 tries left');
    await office.getByLabel('Code').fill(code);
    await office.keyboard.press('Enter');
    await expect(office.getByText('This PC is Office')).toBeVisible();
    await expect(bench.getByText('Office is paired')).toBeVisible();
    await button(bench, 'Close').click();
    await signInAs(office, MANAGER);
    await expect(screens(office)).toHaveText(['Patients', 'Review', 'Assays', 'Quality', 'Settings']);
    await expect(bench.getByRole('row', { name: /Office.*In use by Mira Okafor/ })).toBeVisible();
    await expectAccessible(bench);

    for (const [person, role] of [
      [VIEWER, 'viewer'],
      [OPERATOR, 'operator'],
    ] as const) {
      await call('accounts.add', { ...person, role, password: 'first password' });
    }
    for (const { username, password } of [VIEWER, OPERATOR]) {
      await call('session.signIn', { username, password: 'first password', newPassword: password });
    }
    await expect(button(bench, 'Lock otto')).toBeVisible();
    await openScreen(bench, 'Bench');
  });

  await test.step('measure and sign, across a dropped link', async () => {
    exportAs('QC-POS', 'positive-control');
    exportAs('QC-NEG', 'negative-control');
    await expect
      .poll(async () => (await call('controls.list', { benchId })).runs)
      .toMatchObject([{ verdict: 'passed' }, { verdict: 'passed' }]);
    await openScreen(office, 'Review');
    await measure(1);
    await measure(2);
    await expect(rowOf(office, 'Batch', idOf(2))).toContainText('positive');
    await scanBarcode(bench, idOf(3));
    await scanBarcode(office, 'SIM-STRAY', 'Tab');
    await rowOf(office, 'Batch', idOf(2)).click();
    await office.keyboard.press('Control+a');
    await button(office, 'Release').click();
    await office.getByLabel('Your password').fill(MANAGER.password);
    expect((await call('bench.get', { id: benchId })).placement.patient).toBe(idOf(3));

    cable.set('cut');
    const cover = office.getByRole('alertdialog', { name: 'The station is not answering' });
    await expect(cover).toBeVisible();
    await measure(3);
    cable.set('whole');
    await expect(cover).toBeHidden();
    await office
      .getByRole('dialog', { name: /^Release 2 results/ })
      .getByRole('button', { name: /release/i })
      .click();
    await expect(rowOf(office, 'Batch', 'SIM-')).toHaveText([new RegExp(idOf(3))]);
    await expect(instruction(bench)).toBeVisible();
  });

  await test.step('neither overwrites the other', async () => {
    await editName(office, idOf(3), 'Someone Else');
    await editName(bench, idOf(3), NAME);
    await bench.keyboard.press('Enter');
    await expect(office.getByRole('region', { name: 'Patient', exact: true, includeHidden: true })).toContainText(NAME);
    await office.getByLabel('Reason').fill('From the request form');
    await office.keyboard.press('Enter');
    await expect(office.getByRole('alert')).toContainText(`Otto Lind (otto) changed the details for ${idOf(3)}`);
    await button(office, 'Cancel').click();
  });

  await test.step('a report, an upload and the trail', async () => {
    const { bytes } = await savedBy(seat.app, button(office, 'Report'));
    expect(bytes.subarray(0, 5).toString()).toBe('%PDF-');
    await openScreen(office, 'Assays');
    await button(office, 'Import a cohort').click();
    await chooseFile(office, 'Choose a table', join(model.path, '../cohort.csv'));
    await office.getByRole('radio', { name: 'Spectrometer' }).check();
    await button(office, 'Import').click();
    await expect(button(office, 'Train a model')).toBeVisible();
    await openScreen(office, 'Quality');
    await expect(office.getByRole('row', { name: /QC-POS.*Passed/ }).first()).toBeVisible();
    const { entries } = await seat.call('audit.search', { text: 'sample.released' });
    expect(entries.map(({ actor }) => actor)).toEqual(Array(2).fill('Mira Okafor (mira) at Office'));
  });

  await test.step('the seat keeps nothing, starts locked, and follows the station to another address', async () => {
    await seat.close();
    expect(seat.errors).toEqual([]);
    for (const text of [NAME, 'SIM-DESK']) expect(filesHolding(text, [seat.data, `${seat.data}-config`])).toEqual([]);
    expect(filesHolding(NAME, [desktop.data])).not.toEqual([]);
    cable.close();
    seat = await launchDesktop({ data: seat.data, signedIn: false });
    office = seat.page;
    await button(office, 'Change the address').click();
    await office.getByLabel('Address', { exact: true }).fill(`${LOOPBACK}:${port}`);
    await office.keyboard.press('Enter');
    await expect(office.getByRole('heading', { name: 'Amide is locked' })).toBeVisible();
  });

  await test.step('a read-only account is offered no change, and meets no refusal', async () => {
    await signInAs(office, VIEWER);
    const changing =
      /^(Release|Reject|Repeat|Edit|Add|Import|Exclude|Reassign|Undo|Merge|Delete|Train|Enter|Retire|Load)/;
    async function lookAround(): Promise<void> {
      await expect(office.getByRole('button', { name: changing })).toHaveCount(0);
      await expect(office.getByText(/account is read-only|only at the station/)).toHaveCount(0);
    }
    for (const name of ['Review', 'Patients', 'Assays', 'Quality', 'Settings']) {
      await openScreen(office, name);
      if (name === 'Patients') await rowOf(office, 'Patients', idOf(2)).click();
      await (name === 'Review' ? rowOf(office, 'Batch', idOf(3)) : office.getByRole('tab').first()).waitFor();
      await lookAround();
      for (const tab of await office.getByRole('tablist').first().getByRole('tab').all()) {
        await tab.click();
        await lookAround();
      }
    }
  });

  await test.step('revoke, and go back', async () => {
    await call('session.signIn', { username: MANAGER.username, password: MANAGER.password });
    await expect(button(bench, 'Lock mira')).toBeVisible();
    await openScreen(bench, 'Settings');
    await bench.getByRole('tab', { name: 'Seats' }).click();
    await button(bench, 'Revoke Office').click();
    await button(bench, 'Revoke').click();
    await expect(office.getByRole('alertdialog')).toContainText('a manager has revoked it');
    await expect(office.locator('nav')).toHaveCount(0);
    await button(office, 'Disconnect this PC').click();
    await button(office, 'Disconnect').click();
    await expect(office.getByRole('heading', { name: 'Welcome to Amide' })).toBeVisible();
    expect(await call('records.verify')).toMatchObject({ ok: true });
  });
  await seat.close();
  expect(seat.errors).toEqual([]);
});
