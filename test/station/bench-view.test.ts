import { expect, test } from 'vitest';
import { deposits, HOUR, named, openBench } from '../support/bench.ts';

test.each([
  ['Take off', (bench) => bench.call('bench.clear', { id: bench.benchId })],
  ['a restart', (bench) => bench.restart()],
])('after %s the Bench asks for the ID, and not for the next replicate', async (_, interrupt) => {
  const bench = await openBench();
  const instruction = async () => (await bench.view()).instruction.text;
  await bench.place('P1');
  await bench.drop(named('sample', deposits(1, 1)));
  expect(await instruction()).toContain('Load replicate 2');
  await interrupt(bench);
  expect(await instruction()).toMatch(/^Nothing is on the bench/);
  await bench.place('P1');
  expect(await instruction()).toContain('Load replicate 2');
});

test('a sample dated tomorrow holds neither the Bench nor its patient’s latest', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1)), { modifiedAt: Date.now() + 24 * HOUR });
  await bench.drop(named('P2', deposits(2, 1)));
  expect(await bench.view()).toMatchObject({ label: 'P2', queue: [{ patient: 'P2' }, { patient: 'P1' }] });
  await bench.drop(named('P1', deposits(3, 1)));
  const { patients } = await bench.call('patients.search', { text: '' });
  expect(patients).toMatchObject([{ patient: 'P1', sampleCount: 2, latest: { status: 'waiting' } }, { patient: 'P2' }]);
});

test('the Bench tells of a scan that was overwritten', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  expect((await bench.view()).overwritten).toEqual([]);
  await bench.drop({ 'P1_1.csv': b });
  expect((await bench.view()).overwritten).toEqual([{ path: 'P1_1.csv', scanIds: [1] }]);
});
