import { rowsOf, type LabelledRows, type Matrix } from '../rows.ts';

/** Rows in memory that every thread can read, so that sending them to a worker copies no spectrum. */
export interface SharedRows extends Omit<LabelledRows, 'values'> {
  /** Tells a worker that this is the buffer that it saw last time. */
  id: number;
  flat: Float64Array;
}

let lastId = 0;

/** Rows of zeros on `axis`, labelled like `rows`. */
export function allocateShared(
  { samples, patients, labels, classCount, quantities }: Omit<LabelledRows, 'values'>,
  axis: Float64Array,
): SharedRows {
  const flat = new Float64Array(new SharedArrayBuffer(8 * labels.length * axis.length));
  return { id: ++lastId, flat, axis, samples, patients, labels, classCount, quantities };
}

export function writeShared({ flat, axis }: SharedRows, values: Matrix, firstRow = 0): void {
  values.forEach((row, index) => flat.set(row, (firstRow + index) * axis.length));
}

export function shareRows(rows: LabelledRows): SharedRows {
  const shared = allocateShared(rows, rows.axis);
  writeShared(shared, rows.values);
  return shared;
}

/** Reads shared rows as the same row objects each time, so that a step's cache by row holds from fold to fold. */
export function sharedRowsReader(): (shared: SharedRows) => LabelledRows {
  const seen = new Map<number, Matrix>();
  return ({ id, flat, ...rest }) => {
    const values = seen.get(id) ?? rowsOf(flat, rest.labels.length);
    seen.set(id, values);
    return { ...rest, values };
  };
}
