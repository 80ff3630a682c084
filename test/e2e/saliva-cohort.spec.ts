import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { amideJson } from '../support/cli.ts';
import { trainOnTwoThirds } from '../support/cohort-files.ts';
import { sharedIsMissing } from '../support/shared-data.ts';
import { setUpBench } from '../support/station.ts';
import { launchBrowser, launchDesktop } from './support/launch.ts';

test.skip(sharedIsMissing, '../shared is missing');

let model;
let heldOut;
test.beforeAll(async () => ({ model, heldOut } = await trainOnTwoThirds('covid-saliva-ftir-wood')));

function exportRows(folder, rows) {
  for (const [i, { patient, replicate, spectrum }] of rows.entries()) {
    const write = (extension, options) =>
      writeFileSync(join(folder, `${patient}_${replicate}.${extension}`), writeSpectrum(spectrum, options));
    write('csv', { format: 'pe-csv', unit: 'percent-transmittance' });
    if (i % 4 === 0) write('txt', { format: 'omnic-csv', unit: 'absorbance' });
    if (i % 5 === 0) write('jdx', { format: 'jcamp', unit: 'absorbance' });
  }
}

async function resultsOf({ call }) {
  const { patients } = await call('patients.search', { text: '' });
  const samples = await Promise.all(patients.map(({ latest }) => call('samples.get', { id: latest.id })));
  return samples
    .map(({ patient, status, call, probabilities, scans }, i) => ({
      patient,
      status,
      call,
      positive: probabilities.positive?.toFixed(8),
      samples: patients[i].sampleCount,
      scans: scans.length,
    }))
    .sort((a, b) => a.patient.localeCompare(b.patient));
}

async function expectedFrom(folder) {
  const { results } = await amideJson('screen', folder, '--model', model);
  return results
    .map(({ patient, status, call, probabilities }) => ({
      patient,
      status,
      call,
      positive: probabilities.positive?.toFixed(8),
      samples: 1,
      scans: 3,
    }))
    .sort((a, b) => a.patient.localeCompare(b.patient));
}

const setUp = ({ call }) => setUpBench(call, { protocol: { range: [800, 1300] }, model: readFileSync(model, 'utf8') });

for (const [host, launch] of Object.entries({ Electron: launchDesktop, Chromium: launchBrowser })) {
  test(
    `${host}: held-out saliva patients get one result each, as from amide screen, and keep it over a restart`,
    { tag: host === 'Chromium' ? '@browser' : [] },
    async () => {
      let station = await launch();
      const { path } = await setUp(station);
      exportRows(path, heldOut);
      const expected = await expectedFrom(path);
      expect(expected).toHaveLength(21);
      expect(expected.filter(({ status }) => status === 'called').length).toBeGreaterThan(0);
      await expect.poll(() => resultsOf(station)).toEqual(expected);
      expect((await station.call('inbox.list')).total).toBe(0);
      expect(station.errors).toEqual([]);

      await station.close();
      station = await launch({ data: station.data });
      expect(await resultsOf(station)).toEqual(expected);
      const { page } = station;
      await page.getByRole('link', { name: 'Patients' }).click();
      for (const { patient, status, call } of expected) {
        await page.getByRole('searchbox').fill(patient);
        const row = page.getByRole('row').filter({ has: page.getByText(patient, { exact: true }) });
        await expect(row.first()).toContainText(call ?? status, { ignoreCase: true });
      }
      await station.close();
    },
  );
}

test('killing the utility process in the middle of a batch loses no result', async () => {
  const station = await launchDesktop();
  const { path } = await setUp(station);
  // Each of the next three is killed just as it is handed work.
  const killed = station.app.evaluate(({ app, utilityProcess }) => {
    const { fork } = utilityProcess;
    for (const { name, pid } of app.getAppMetrics()) if (name === 'Amide screening') process.kill(pid, 'SIGKILL');
    let kills = 0;
    return new Promise((resolve) => {
      utilityProcess.fork = (...args) => {
        const child = fork(...args);
        if (kills < 3) {
          child.once('message', () => {
            process.kill(child.pid, 'SIGKILL');
            if (++kills === 3) resolve(kills);
          });
        }
        return child;
      };
    });
  });
  exportRows(path, heldOut);
  expect(await killed).toBe(3);
  await expect.poll(() => resultsOf(station)).toEqual(await expectedFrom(path));
  expect((await station.call('station.status')).faults).toEqual([]);
  await station.close();
});
