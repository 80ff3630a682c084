import type { TableChoices } from '../../api/tables.ts';
import { Refusal } from '../../refusal.ts';
import { checkFileSize, MAX_SHEET_BYTES } from '../limits.ts';
import { about } from '../refusals.ts';
import { chosenUse, type TableKind } from './column-roles.ts';
import { heads, type Role } from './headings.ts';
import { asList } from './layouts/as-list.ts';
import { type Import, OpenQuestion } from './preview.ts';
import { chooseSheets, openSheets } from './open-sheets.ts';
import { namesQuantity } from './quantity-headings.ts';
import type { Sheet } from './sheet.ts';
import { stacked, type Table } from './table.ts';
import { rowsByRole, type SheetRow } from './table-rows.ts';

export interface FoundSheet {
  sheet: Sheet;
  read(pass: Import): Table;
}

export function hasHeadingsOf({ needs }: TableKind, headings: string[], choices: TableChoices): boolean {
  const plays = (heading: string, role: Role): boolean =>
    role === chosenUse(choices, heading) ||
    (role === 'label' && choices.quantity ? namesQuantity(heading, choices.quantity) : heads(heading, role));
  return needs.every((roles) => headings.some((heading) => roles.some((role) => plays(heading, role))));
}

/** Among several sheets, each row and each refusal names its own. */
export function readSheets(found: FoundSheet[], isOneOfSeveral: boolean, pass: Import): Table[] {
  return found.map(({ sheet: { name }, read }) => {
    try {
      const table = read(pass);
      if (!isOneOfSeveral) return { ...table, name: '' };
      return { ...table, name, rows: table.rows.map((row) => ({ ...row, source: `${name} ${row.source}` })) };
    } catch (error) {
      throw isOneOfSeveral && !(error instanceof OpenQuestion) ? about(name, error) : error;
    }
  });
}

/** The rows of a worklist, or of a sheet of diagnoses, details or folds, from every sheet that has its headings. */
export async function importList(bytes: Uint8Array, kind: TableKind, pass: Import): Promise<SheetRow[]> {
  const { choices, preview } = pass;
  checkFileSize(bytes.length, MAX_SHEET_BYTES);
  const found = (await openSheets(bytes)).map((sheet) => ({ sheet, ...asList(sheet, choices) }));
  const fitting = found.filter(({ sheet, headings }) => !sheet.hidden && hasHeadingsOf(kind, headings, choices));
  // Where none fits, the first is shown, for the user to say what its columns are.
  const shown = fitting.length > 0 ? fitting : found.filter(({ sheet }) => !sheet.hidden).slice(0, 1);
  const used = chooseSheets(found, (each) => shown.includes(each), pass);
  const table = used.length > 0 ? stacked(readSheets(used, found.length > 1, pass)) : null;
  if (!table || table.columns.length === 0) throw new Refusal('The file is empty.');
  const rows = rowsByRole(table, kind, pass);
  if (rows.length === 0) throw new Refusal('The sheet has headings but no rows.');
  preview.counts.rows = rows.length;
  return rows;
}
