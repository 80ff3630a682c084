import { expect, it } from 'vitest';
import { rowAfterKey, sortRows } from '../../src-renderer/ui/table-rows.ts';

it('sorts IDs as people count, with empty cells last either way', () => {
  const ids = ['P10', null, 'p2', 'P1'];
  expect(sortRows(ids, (id) => id, false)).toEqual(['P1', 'p2', 'P10', null]);
  expect(sortRows(ids, (id) => id, true)).toEqual(['P10', 'p2', 'P1', null]);
  expect(sortRows([0.5, -2, 0.25, -10], (value) => value, false)).toEqual([-10, -2, 0.25, 0.5]);
});

it('keeps the cursor inside the table', () => {
  expect(['ArrowUp', 'ArrowDown', 'PageDown', 'End', 'x'].map((key) => rowAfterKey(key, -1, 4))).toEqual([
    0,
    0,
    3,
    3,
    null,
  ]);
});
