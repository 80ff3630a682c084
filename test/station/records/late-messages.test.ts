import { expect, test } from 'vitest';
import { checkRecords } from '../../../src-main/store/verify/check-records.ts';
import { messagesIn } from '../../support/records.ts';
import { openReviewBench } from '../../support/review-bench.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { until } from '../../support/station.ts';

async function open(...patients) {
  const bench = await openReviewBench({ real: true });
  const folder = scratchFolder();
  for (const patient of patients) await bench.measure(patient, 'positive');
  bench.connect = (more) => bench.call('outbox.configure', { folder, ...more });
  /** Each message as its PID-3 and OBX-11. */
  bench.sent = async () => {
    await until(async () => {
      const [{ unsent }, { messages }] = [await bench.call('outbox.get'), await bench.call('messages.sent')];
      return unsent === 0 && messages.every(({ state }) => state === 'delivered');
    });
    const field = (text, segment, place) =>
      text
        .split('\r')
        .find((line) => line.startsWith(segment))
        .split('|')[place];
    return messagesIn(folder).map((text) => `${field(text, 'PID', 3).split('^')[0]} ${field(text, 'OBX', 11)}`);
  };
  return bench;
}

test.each([
  [true, ['A F', 'A W', 'B F', 'C X']],
  [false, ['A F', 'A W']],
])(
  'what was signed with no outbox is sent once there is one, as it now stands (all of it: %s)',
  async (sendEarlier, sent) => {
    const bench = await open('A', 'B', 'C');
    await bench.connect();
    await bench.release('A');
    await bench.sent();
    await bench.connect({ folder: '' });
    await bench.reject('A');
    for (const patient of ['B', 'C']) await bench.release(patient);
    await bench.reject('C');
    expect((await bench.call('outbox.get')).unsent).toBe(3);
    await bench.connect({ sendEarlier });
    expect(await bench.sent()).toEqual(sent);
    expect(checkRecords(bench.station.db).problems).toEqual([]);
  },
);

test('a release that found no outbox is not sent while it is under correction', async () => {
  const bench = await open('A', 'B');
  for (const patient of ['A', 'B']) await bench.release(patient);
  const ids = await bench.scanIds('A');
  await bench.reassign(ids, 'C', { newPatient: true });
  await bench.connect();
  expect(await bench.sent()).toEqual(['B F']);

  await bench.call('scans.undo', { ids });
  await bench.station.screening.screened();
  await bench.station.keepHouse();
  expect(await bench.sent()).toEqual(['B F', 'A F']);
});

test('a simulated scan marks a sample only while it is there, and never keeps a withdrawal back', async () => {
  const bench = await open('SIM-1');
  await bench.connect();
  await bench.measure('A', 'positive', { faults: [null, null] });
  const ids = (await bench.scanIds('SIM-1')).slice(2);
  await bench.reassign(ids, 'A');
  expect((await bench.row('A')).simulated).toBe(true);
  await bench.call('scans.undo', { ids });
  await bench.call('samples.finish', { id: 2 });
  await bench.release('A');
  expect(await bench.sent()).toEqual(['A F']);

  await bench.reassign(ids, 'A');
  await bench.reject('A');
  expect(await bench.sent()).toEqual(['A F', 'A W']);
  expect(checkRecords(bench.station.db).problems).toEqual([]);
});

test('a simulated result is not withdrawn from a system that never had it', async () => {
  const bench = await open('SIM-1');
  await bench.connect();
  await bench.reassign(await bench.scanIds('SIM-1'), 'A', { newPatient: true });
  await bench.release('A');
  await bench.call('scans.undo', { ids: await bench.scanIds('A') });
  await bench.reject('A');
  expect(await bench.sent()).toEqual([]);
});
