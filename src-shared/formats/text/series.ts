/** One spectrum of a table, with what the headings of its columns say about it. */
export interface Series {
  x: Float64Array;
  y: Float64Array;
  title?: string;
  xUnit?: string;
  yUnit?: string;
}

/** Rows with no x lie outside the calibrated part of a detector, or below the end of a shorter spectrum. */
export function withKnownX(x: Float64Array, y: Float64Array): Series {
  // Every file passes here, and this is several times faster than `includes`.
  let known = 0;
  while (known < x.length && !Number.isNaN(x[known])) known++;
  if (known === x.length) return { x, y };
  const isKnown = (_: number, row: number): boolean => !Number.isNaN(x[row]);
  return { x: x.filter(isKnown), y: y.filter(isKnown) };
}

/** Rows with no y at either end lie outside the part of a detector that was read out. */
export function withoutBlankEnds({ x, y }: Series): Series {
  const isKnown = (value: number): boolean => !Number.isNaN(value);
  const [start, end] = [y.findIndex(isKnown), y.findLastIndex(isKnown) + 1];
  return start < 0 ? { x, y } : { x: x.slice(start, end), y: y.slice(start, end) };
}
