import { expect, test } from 'vitest';
import { deposits, named, openBench } from '../../support/bench.ts';
import { salivaModel } from '../../support/saliva-model.ts';

test('a result is compared and explained by the replicates that it used, on their own scale', async () => {
  const bench = await openBench({ model: await salivaModel({ simulated: false }) });
  const [first, ...others] = deposits(1);
  const flat = { x: first.x, y: deposits(3)[0].y.map((value) => value / 1000) };
  await bench.drop(named('P1', [flat, first, ...others]));
  await bench.drop(named('P2', [deposits(2)[0]]));
  await bench.call('samples.finish', { id: 2 });
  await bench.settle();
  const [called, invalid] = bench.station.db.column('SELECT resultId FROM tests ORDER BY id');

  const { x, replicates, classMeans } = await bench.call('results.compare', { id: called });
  expect([replicates.length, classMeans.map(({ label }) => label)]).toEqual([3, ['negative', 'positive']]);
  // A least-squares fit with an offset keeps the mean of what it is fitted to.
  const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const measured = meanOf([first, ...others].map(({ y }) => meanOf(y)));
  expect(x).toEqual(first.x);
  for (const y of [...replicates, classMeans[0].y]) expect(meanOf(y)).toBeCloseTo(measured, 5);

  const { towards, bands } = await bench.call('results.explain', { id: called });
  expect([towards, bands.length]).toEqual([(await bench.samples())[0].call, 6]);
  expect(await bench.call('results.compare', { id: invalid })).toBeNull();
});
