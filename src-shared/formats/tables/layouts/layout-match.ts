import type { Import } from '../preview.ts';
import type { Table } from '../table.ts';
import type { TableCursor } from './table-cursor.ts';

/** One way to read a sheet as spectra. */
export interface LayoutMatch {
  layout: 'rows' | 'columns' | 'long';
  /** Of what describes each spectrum. */
  headings: string[];
  /** Whether what it takes for wavenumbers runs as an axis does. */
  hasAxis: boolean;
  /** As an instrument's own export has, under a heading such as "Sample name". */
  hasFewSpectra?: boolean;
  read(cursor: TableCursor, pass: Import): Omit<Table, 'name'>;
}
