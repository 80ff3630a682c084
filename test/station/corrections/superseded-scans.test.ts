import { expect, test } from 'vitest';
import { deposits, named, openBench } from '../../support/bench.ts';

test('a scan that does not count is not made to by moving it, or by moving it back', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1, 2)));
  await bench.drop(named('P1', deposits(2, 1)));
  const states = async () =>
    (await bench.samples()).map(({ scans }) =>
      scans
        .map(({ state }) => state)
        .sort()
        .join(),
    );
  const [{ scans }] = await bench.samples();
  const ids = scans.map(({ id }) => id);
  const [superseded, second] = [
    scans.find(({ state }) => state === 'superseded'),
    scans.find(({ replicate }) => replicate === 2),
  ];
  const asked = { ids: [superseded.id, second.id], reason: 'A hair' };
  expect(await bench.call('scans.exclude', asked)).toEqual([second.id]);
  expect(await bench.call('scans.exclude', asked)).toEqual([]);

  await bench.call('scans.reassign', { ids, patient: 'P2', newPatient: true, reason: 'Wrong tube' });
  expect(await states()).toEqual(['counted,excluded,superseded']);
  await bench.call('scans.undo', { ids });
  expect(await states()).toEqual(['counted,excluded,superseded']);
});

test('a scan that another patient’s file overwrote counts again, once its place is free', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1, 1)));
  await bench.drop(named('P1', deposits(2, 1)));
  const reassign = (id, patient) =>
    bench.call('scans.reassign', { ids: [id], patient, newPatient: true, reason: 'Same name' });
  const counted = async () => (await bench.outline()).map(([patient, , scans]) => `${patient} ${scans}`);
  await reassign(1, 'P1');
  expect(await counted()).toEqual(['P1 1']);
  await reassign(2, 'P2');
  expect(await counted()).toEqual(['P1 0', 'P2 1']);
  await reassign(1, 'P1');
  expect(await counted()).toEqual(['P1 1', 'P2 1']);
});

test('a scan that was overwritten by mistake counts again in place of its successor, which an undo brings back', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1, 2)));
  await bench.drop(named('P1', deposits(2, 1)));
  const states = async () => (await bench.samples())[0].scans.toSorted((a, b) => a.id - b.id).map(({ state }) => state);
  await expect(bench.call('scans.countAgain', { ids: [2], reason: 'x' })).rejects.toThrow('only superseded');
  await bench.call('scans.countAgain', { ids: [1], reason: 'Overwritten by mistake' });
  expect(await states()).toEqual(['counted', 'counted', 'excluded']);
  await bench.call('scans.undo', { ids: [3] });
  expect(await states()).toEqual(['superseded', 'counted', 'counted']);
});
