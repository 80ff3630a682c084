import { expect, test } from 'vitest';
import { deposits, named, openBench } from '../../support/bench.ts';

const reason = 'Wrong tube';

test('a disputed scan of an earlier measurement takes its hold with it', async () => {
  const bench = await openBench();
  const [first, repeat] = [deposits(1), deposits(2)];
  await bench.drop(named('P1', first));
  await bench.drop(named('P1', repeat, 4));
  await bench.fix({ action: 'repeat' });
  await bench.drop({ 'P2_1.csv': first[0] });
  expect((await bench.outline())[0]).toEqual(['P1', 'waiting', 3]);

  await bench.fix({ action: 'move-scan' });
  expect((await bench.outline())[0]).toEqual(['P1', 'collected', 3]);
});

test('a disputed scan that is moved into a repeat holds the result that was there', async () => {
  const bench = await openBench();
  const disputed = deposits(1);
  await bench.drop({ ...named('P1', disputed), ...named('P2', deposits(2)) });
  await bench.drop({ 'P3_1.csv': disputed[0] });
  const [{ scans }] = await bench.samples();

  await bench.call('scans.reassign', { ids: [scans[0].id], patient: 'P2', as: 'repeat', reason });
  await bench.settle();
  expect((await bench.samples())[1]).toMatchObject({ patient: 'P2', held: true, status: 'waiting' });
});

test('a disputed scan is not moved into a replicate that has another deposit', async () => {
  const bench = await openBench();
  const [disputed] = deposits(1);
  await bench.drop({ 'P1_1.csv': disputed, 'P2_1.csv': deposits(2)[0] });
  await bench.drop({ 'again/P2_1.csv': disputed });

  await expect(bench.fix({ action: 'move-scan' })).rejects.toThrow('P2 has that replicate already');
});
