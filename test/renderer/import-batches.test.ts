import { expect, test } from 'vitest';
import { importBatches } from '../../src-renderer/shell/import-batches.ts';

test('an import goes in the order of measuring across all its batches, none of them large', () => {
  const measured = Array.from({ length: 120 }, (_, scan) => `P1_1_${scan + 1}.csv`);
  const picked = measured.toSorted().map((path) => ({ path, file: { size: 200_000, lastModified: 5000 } }));
  const batches = [...importBatches(picked)];
  expect(batches.flat().map(({ path }) => path)).toEqual(measured);
  expect(batches.map(({ length }) => length)).toEqual(Array(12).fill(10));
});
