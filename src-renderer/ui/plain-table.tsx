import type { ReactNode } from 'react';
import type { Column } from './data-table.tsx';
import type { RowKey } from './table-rows.ts';
import './table.css';

interface PlainTableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Omit<Column<Row>, 'sortBy'>[];
  /** Needed where a cell holds a dialog, which would otherwise pass to whichever row takes its place. */
  rowKey?: (row: Row) => RowKey;
}

/** For a few rows that are read rather than worked through. Cells wrap, and may hold controls. */
export function PlainTable<Row>({ label, rows, columns, rowKey }: PlainTableProps<Row>): ReactNode {
  return (
    <table className="plain-table" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ header, numeric, width }, column) => (
            <th key={column} scope="col" data-numeric={numeric} style={{ width }}>
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={rowKey?.(row) ?? index}>
            {columns.map(({ numeric, cell }, column) => (
              <td key={column} data-numeric={numeric}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
