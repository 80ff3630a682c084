import type { ReactNode } from 'react';
import type { ColumnUse, ImportPreview, TablePreview } from '../../src-shared/api/tables.ts';
import { nameOfUse } from '../../src-shared/formats/tables/describe-import.ts';
import { Select } from '../ui/fields.tsx';
import { capitalised } from '../ui/format.ts';
import type { Previewing } from './use-preview.ts';

const isRole = (use: ColumnUse): boolean => use !== 'detail' && use !== 'unused';

/** A table's first rows, under what each column is taken for. */
export function ColumnUses({
  table,
  preview,
  choices,
  choose,
}: Previewing & { table: TablePreview; preview: ImportPreview }): ReactNode {
  const { name, columns, uses, firstRows } = table;
  const options = uses.map((value) => ({ value, label: capitalised(nameOfUse(value, preview)) }));
  const chosen = new Map(choices.columns);

  function change(heading: string, use: ColumnUse): void {
    // A role has one column, so the one that was chosen for it goes back to what Amide makes of it.
    const displaced = columns.filter((column) => isRole(use) && column.use === use).map((column) => column.heading);
    const others = [...chosen].filter(([other]) => other !== heading && !displaced.includes(other));
    choose({ columns: [...others, [heading, use]] });
  }

  return (
    <div className="column-uses scroll">
      <table className="plain-table" aria-label={name ? `First rows of ${name}` : 'First rows'}>
        <thead>
          <tr>
            {columns.map(({ heading, use }) => (
              <th key={heading} scope="col" data-role={isRole(use)}>
                <Select
                  label={heading}
                  options={options}
                  value={uses.find((each) => each === chosen.get(heading)) ?? use}
                  onChange={(to) => change(heading, to)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {firstRows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, place) => (
                <td key={place} className={columns[place].use === 'unused' ? 'truncate muted' : 'truncate'}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
