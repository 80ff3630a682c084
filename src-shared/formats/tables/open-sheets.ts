import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { OLE, refuseUtf16, startsWith, ZIP } from '../foreign-files.ts';
import { listed, quoted } from '../refusals.ts';
import { type Import, OpenQuestion } from './preview.ts';
import type { Sheet } from './sheet.ts';

const MATLAB = 'MATLAB ';

/** The readers are loaded on demand: most commands meet only CSV. */
async function unpack(bytes: Uint8Array): Promise<Sheet[]> {
  if (startsWith(bytes, ZIP)) return (await import('./workbook.ts')).worksheets(bytes);
  if (startsWith(bytes, MATLAB) && bytes.subarray(0, 128).includes(0))
    return (await import('./matlab/matrix-sheets.ts')).matrixSheets(bytes);
  refuseUtf16(bytes);
  if (startsWith(bytes, OLE)) {
    throw new Refusal('This is an old .xls workbook or one with a password. Save it as .xlsx or CSV UTF-8.');
  }
  if (bytes.subarray(0, 512).includes(0)) {
    throw new Refusal('This file is not a table. Save the table as CSV UTF-8 or .xlsx.');
  }
  return [{ name: '', csv: bytes }];
}

/** Every change of a choice reads the table again, and unpacking is the slow part. */
const unpacked = new WeakMap<Uint8Array, Sheet[]>();

export async function openSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const sheets = unpacked.get(bytes) ?? (await unpack(bytes));
  unpacked.set(bytes, sheets);
  return sheets;
}

/** The sheets that the user chose, or else those that fit and are not hidden. The preview lists them all. */
export function chooseSheets<Found extends { sheet: Sheet }>(
  found: Found[],
  fits: (found: Found) => boolean,
  { choices, preview }: Import,
): Found[] {
  const names = found.map(({ sheet }) => sheet.name);
  const wanted = choices.sheets?.map(identifierKey);
  const used = found.filter((each) =>
    wanted ? wanted.includes(identifierKey(each.sheet.name)) : !each.sheet.hidden && fits(each),
  );
  if (found.length > 1) preview.sheets = found.map((each) => ({ name: each.sheet.name, used: used.includes(each) }));
  const unknown = choices.sheets?.find((name) => !names.map(identifierKey).includes(identifierKey(name)));
  if (unknown !== undefined) {
    const others = names[0] ? `The sheets are ${listed(names.map(quoted))}.` : 'A CSV file has no sheets.';
    throw new OpenQuestion('sheets', `There is no sheet ${quoted(unknown)}. ${others}`);
  }
  if (wanted?.length === 0) throw new OpenQuestion('sheets', 'Choose at least one sheet.');
  const unused = found.filter((each) => !used.includes(each));
  if (unused.length > 0 && found[0].sheet.name) {
    const described = unused.map(({ sheet }) => quoted(sheet.name) + (sheet.hidden ? ' (hidden)' : ''));
    preview.notes.push(`Sheets not used: ${listed(described)}.`);
  }
  preview.notes.push(...new Set(used.flatMap(({ sheet }) => sheet.notes ?? [])));
  return used;
}
