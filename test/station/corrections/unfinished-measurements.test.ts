import { expect, test } from 'vitest';
import { openReviewBench } from '../../support/review-bench.ts';

test('an invalid repeat is not released while the earlier measurement may yet take its place', async () => {
  const bench = await openReviewBench();
  await bench.measure('P1', 'positive');
  await bench.measure('P2', 'positive', { faults: ['empty', 'empty', 'empty'] });
  const [scanId] = await bench.scanIds('P1');
  await bench.reassign(await bench.scanIds('P2'), 'P1', { as: 'repeat' });
  const { id } = await bench.row('P1');
  await bench.call('scans.exclude', { ids: [scanId], reason: 'A bubble' });
  expect(await bench.row('P1')).toMatchObject({ status: 'invalid', obstacle: expect.stringContaining('not finished') });

  await bench.call('samples.finish', { id });
  await bench.release('P1');
  expect(await bench.states()).toEqual(['P1 positive released']);
});
