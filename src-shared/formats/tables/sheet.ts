import { sum } from 'd3-array';
import Papa from 'papaparse';

/** A CSV file, a worksheet or a MATLAB matrix, as CSV, so that one reader serves them all. */
export interface Sheet {
  /** Empty for a CSV file. */
  name: string;
  csv: Uint8Array;
  /** Where it is known. */
  delimiter?: string;
  hidden?: boolean;
  /** What of the file is not in it. */
  notes?: string[];
}

const DELIMITER = ';';

export function joinBytes(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(sum(pieces, ({ length }) => length));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** A row at a time, since the whole of a large table is longer than a string may be. */
export function asSheet(name: string, rows: Iterable<(string | number)[]>): Sheet {
  const encoder = new TextEncoder();
  const lines = Array.from(rows, (cells) => encoder.encode(`${Papa.unparse([cells], { delimiter: DELIMITER })}\n`));
  return { name, csv: joinBytes(lines), delimiter: DELIMITER };
}
