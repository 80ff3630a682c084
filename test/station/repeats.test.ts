import { expect, test } from 'vitest';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { deposits, exported, HOUR, named, openBench } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';
import { specimen } from '../support/review.ts';

const unnamed = (spectra, first = 1) => named('sample', spectra, first);

test('Repeat at the Bench discards nothing, and takes over only when it is complete', async () => {
  const bench = await openReviewBench({ real: true });
  await bench.place('A');
  await bench.drop(unnamed(specimen('positive', 1)));
  const first = await bench.row('A');
  await bench.place('A', 'repeat');
  expect(await bench.view()).toMatchObject({ sample: null, placement: { intent: 'repeat', asksRepeatOrNew: false } });
  await bench.call('bench.clear', { id: bench.benchId });
  expect(await bench.rows()).toEqual([first]);

  const again = specimen('negative', 2);
  await bench.place('A', 'repeat');
  await bench.drop(unnamed(again.slice(0, 2), 4));
  expect((await bench.view()).sample).toMatchObject({ status: 'waiting', call: null, replicatesPassed: 2 });
  expect(await bench.row('A')).toMatchObject({
    resultId: first.resultId,
    repeat: 'measuring',
    obstacle: 'Its repeat is not finished.',
  });
  await bench.drop(unnamed(again.slice(2), 6));
  expect(await bench.detail('A')).toMatchObject({ call: 'negative', repeat: null, measurements: { length: 2 } });
  const earlier = await bench.call('samples.get', { id: first.id, measurementId: first.measurementId });
  expect(earlier).toMatchObject({ call: 'positive', scans: Array(3).fill({ state: 'counted' }) });
});

test('a released report stands, on the screen and on paper, until its repeat is complete', async () => {
  const bench = await openReviewBench();
  await bench.measure('A', 'positive');
  await bench.release('A');
  await bench.askRepeat('A');
  expect(await bench.row('A')).toMatchObject({ review: 'released', call: 'positive', repeat: 'requested' });
  expect(await bench.report('A')).not.toContain('Do not act on it');
  expect(await bench.report('A')).toContain('This result stands until the repeat is complete.');

  await bench.measure('A', 'negative', { faults: [null] });
  await bench.call('samples.finish', { id: 1 });
  expect(await bench.row('A')).toMatchObject({ review: 'released', call: 'positive', repeat: 'unusable' });
  expect(await bench.report('A')).not.toContain('Being repeated');

  await bench.askRepeat('A');
  await bench.measure('A', 'negative');
  expect(await bench.row('A')).toMatchObject({ review: 'amended', call: 'negative', repeat: null });
  expect(await bench.report('A')).toContain('Do not act on it');
});

test('a repeat that nobody measures lapses, and the earlier result can be released', async () => {
  const bench = await openReviewBench();
  await bench.measure('A', 'positive');
  await bench.askRepeat('A');
  const after = async (hours) => {
    bench.station.db.run('UPDATE measurements SET touchedAt = touchedAt - ?', hours * HOUR);
    await bench.station.keepHouse();
    return bench.row('A');
  };
  expect(await after(70)).toMatchObject({ review: 'repeat', obstacle: 'Its repeat has not been measured yet.' });
  expect(await after(3)).toMatchObject({ review: 'pending', call: 'positive', obstacle: null });
});

test('the Bench does not ask about a repeat right after the Inbox has completed the sample on it', async () => {
  const bench = await openBench();
  await bench.drop(unnamed(deposits(1)));
  await bench.place('P1');
  await bench.fix({ action: 'assign', patient: 'P1', newPatient: true });
  expect(await bench.view()).toMatchObject({ placement: null, instruction: { tone: 'done' } });
});

const drop = (seed, fault) =>
  simulateSample({ protocol: 'atr-serum', seed, faults: [fault], dryingSpeed: 1.3, step: 4 }).map(
    ({ spectrum }) => spectrum,
  );
const series = (spectra, first = 1) => named('P1_1', spectra, first);

test.each([
  ['faulty', 'ethanol'],
  ['dry', null],
])('a new drop under the number of a %s one takes the place of its whole series', async (_, fault) => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [old, fresh] = [drop(1, fault), drop(2, null)];
  await bench.drop(series(old));
  await bench.drop(series(fresh.slice(0, 2)));
  const { instruction, overwritten, sample } = await bench.view();
  expect(instruction.text).toMatch(/^Still drying/);
  expect(overwritten).toEqual([{ path: 'P1_1_1.csv', scanIds: sample.scans.slice(0, old.length).map(({ id }) => id) }]);

  await bench.drop(series(fresh.slice(2), 3));
  const [{ evidence, scans }] = await bench.samples();
  expect(evidence.replicates).toMatchObject([
    { state: 'passed', scans: scans.slice(old.length).map(({ id }) => ({ id })) },
  ]);
});

test('a late file of a drop that was given up does not join the new one', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [old, fresh] = [drop(1, null), drop(2, null)];
  await bench.drop(series(old.slice(0, -1)), { modifiedAt: Date.now() - HOUR / 2 });
  await bench.drop(series(fresh.slice(0, 2)));
  await bench.drop({ [`P1_1_${old.length}.csv`]: exported(old.at(-1)) }, { modifiedAt: Date.now() - HOUR / 4 });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 2]]);
});

test('the spectra of one file do not take one another’s place in a series', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const spectra = drop(1, null);
  const rows = Array.from(spectra[0].x, (x, i) => [x, ...spectra.map(({ y }) => y[i].toFixed(6))].join());
  await bench.drop({ 'P1_1_1.csv': `${rows.join('\n')}\n` });
  expect(await bench.outline()).toEqual([['P1', 'waiting', spectra.length]]);
});
