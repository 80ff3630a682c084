import { greatest, groups } from 'd3-array';

/** d3's `mode` is declared for numbers alone. */
export const commonest = <Value>(values: Value[]): Value | undefined =>
  greatest(
    groups(values, (value) => value),
    ([, alike]) => alike.length,
  )?.[0];
