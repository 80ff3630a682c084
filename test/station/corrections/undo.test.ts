import { expect, test } from 'vitest';
import { openReviewBench } from '../../support/review-bench.ts';

test('undoing a swap after a later move does not pool the two samples', async () => {
  const bench = await openReviewBench();
  await bench.measure('P1', 'positive');
  await bench.measure('P2', 'negative');
  const sampleIds = (await bench.rows()).map(({ id }) => id);
  const swapped = await bench.call('scans.swap', { sampleIds, reason: 'Swapped' });
  await bench.reassign(await bench.scanIds('P2'), 'P3', { newPatient: true });

  await expect(bench.call('scans.undo', { ids: swapped })).rejects.toThrow('P3 has now was corrected again since');
});
