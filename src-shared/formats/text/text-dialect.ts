import type { FileSpectrum } from '../file-spectrum.ts';
import type { HeaderFields } from './header-fields.ts';
import type { NumberTable } from './number-table.ts';

/** What a vendor's header adds to the table of numbers. */
export interface TextDescription extends Partial<Omit<FileSpectrum, 'x' | 'y'>> {
  format: string;
  /** What to call the file in a refusal. */
  exporter?: string;
  /** The number of rows that the header promises. */
  points?: number;
  /** The x and y columns, where they are not simply the first and the rest. */
  columns?: [x: number, y: number];
  /** How many columns are headed as that y is. */
  spectra?: number;
}

/** Gives null for another vendor's table. */
export type TextDialect = (table: NumberTable, field: HeaderFields) => TextDescription | null;
