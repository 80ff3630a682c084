import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { deposits, named, openBench } from '../../support/bench.ts';

test('a batch of more than a page is exported whole, in the order of its list', async () => {
  const bench = await openBench();
  await bench.drop(Object.assign({}, ...range(1, 256).map((number) => named(`P${number}`, deposits(number, 1)))));
  const pages = await Promise.all([0, 250].map((offset) => bench.call('review.list', { show: 'all', offset })));
  expect(pages.map(({ rows }) => rows.length)).toEqual([250, 5]);
  expect(await bench.call('review.ids', { show: 'all', offset: 250 })).toEqual(
    pages.flatMap(({ rows }) => rows.map(({ id }) => id)),
  );
  expect(await bench.call('review.ids', { show: 'all', text: 'P25' })).toHaveLength(7);
});
