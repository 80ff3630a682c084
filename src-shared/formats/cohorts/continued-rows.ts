import type { Import } from '../tables/preview.ts';
import type { SheetRow } from '../tables/table-rows.ts';

/** Where fewer of the IDs than this have empty ones after them, those were forgotten. */
const USUAL_SHARE = 0.6;

/** A row that begins with a label or with its first replicate is a new patient's, whose ID is missing. */
function continues(row: SheetRow, above: SheetRow, labelsRepeat: boolean): boolean {
  const label = row.cell('label');
  const restarts = Number(row.cell('replicate') ?? NaN) <= Number(above.cell('replicate') ?? NaN);
  const isOtherSample = row.cell('sample') !== null && row.cell('sample') !== above.cell('sample');
  return isOtherSample || (!restarts && (label === null || (labelsRepeat && label === above.cell('label'))));
}

/** People write a patient's ID once, beside the first replicate. Merged cells look the same once saved as CSV. */
export function withContinuedRows(rows: SheetRow[], { preview }: Import): SheetRow[] {
  const blank = rows.filter(({ cell }) => cell('patient') === null);
  const continued = rows.filter(({ cell }, row) => cell('patient') !== null && rows[row + 1]?.cell('patient') === null);
  if (continued.length < 2 || continued.length < USUAL_SHARE * (rows.length - blank.length)) return rows;
  preview.notes.push(`${blank.length} spectra have no ID, and are taken for the patient before them.`);
  const labelsRepeat = blank.filter(({ cell }) => cell('label') !== null).length > blank.length / 2;
  const filled: SheetRow[] = [];
  for (const row of rows) {
    const above = filled.at(-1);
    if (!above || row.cell('patient') !== null || !continues(row, above, labelsRepeat)) {
      filled.push(row);
      continue;
    }
    const sample = row.cell('sample') ?? above.cell('sample');
    const label = row.cell('label') ?? (sample === above.cell('sample') ? above.cell('label') : null);
    const inherited = new Map([
      ['patient', above.cell('patient')],
      ['sample', sample],
      ['label', label],
    ]);
    filled.push({
      source: row.source,
      cell: (role) => inherited.get(role) ?? row.cell(role),
      required: (role) => inherited.get(role) ?? row.required(role),
      extras: { ...above.extras, ...row.extras },
    });
  }
  return filled;
}
