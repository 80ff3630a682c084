import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { isRefusal, Refusal } from '../../refusal.ts';
import { checkFileSize, MAX_UNPACKED_WORKBOOK_BYTES } from '../limits.ts';
import { damaged } from '../refusals.ts';
import { asSheet, type Sheet } from './sheet.ts';

function checkUnpackedSize(bytes: Uint8Array): void {
  let unpacked = 0;
  const countAndSkip = ({ originalSize }: { originalSize: number }): boolean => (unpacked += originalSize) < 0;
  unzipSync(bytes, { filter: countAndSkip });
  checkFileSize(unpacked, MAX_UNPACKED_WORKBOOK_BYTES);
}

const attribute = (tag: string, name: string): string | undefined => new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];

/** For each cell style, the digits that a format such as 000 fills a whole number to, or else 0. */
function paddedWidths(styles: string): number[] {
  const formats = styles.match(/<numFmt\s[^<>]*>/g) ?? [];
  const codes = new Map(formats.map((tag) => [attribute(tag, 'numFmtId'), attribute(tag, 'formatCode')]));
  const cellStyles = styles.split(/<\/?cellXfs/)[1]?.match(/<xf\b[^<>]*>/g) ?? [];
  return cellStyles.map((tag) => /^0{2,30}$/.exec(codes.get(attribute(tag, 'numFmtId')) ?? '')?.[0].length ?? 0);
}

/** A cell that shows 007 may store 7, which is another ID. The reader tells nothing of formats, so the zeros are written in. */
function withLeadingZeros(bytes: Uint8Array): Uint8Array {
  const [styles] = Object.values(unzipSync(bytes, { filter: ({ name }) => name === 'xl/styles.xml' }));
  const widths = styles ? paddedWidths(strFromU8(styles)) : [];
  if (!widths.some(Boolean)) return bytes;
  const parts = unzipSync(bytes);
  const pad = (cell: string, opening: string, digits: string): string =>
    (attribute(opening, 't') ?? 'n') === 'n'
      ? `${opening}${digits.padStart(widths[Number(attribute(opening, 's') ?? 0)] ?? 0, '0')}<`
      : cell;
  for (const name of Object.keys(parts).filter((path) => /^xl\/worksheets\/[^/]+\.xml$/.test(path)))
    parts[name] = strToU8(
      strFromU8(parts[name]).replace(/(<c\s[^<>]*>(?:<f\b[^<]*(?:<\/f>)?)?<v>)(\d+)(?:\.0)?</g, pad),
    );
  return zipSync(parts, { level: 0 });
}

const cellText = (cell: unknown): string =>
  cell instanceof Date ? cell.toISOString().replace(/(T00:00:00)?\.\d+Z$/, '') : String(cell ?? '');

interface SheetFacts {
  hidden: boolean;
  /** Such as A2:A4. */
  merged: string[];
}

/** In the order of the worksheets. The reader tells nothing of these either. */
function sheetFacts(bytes: Uint8Array): SheetFacts[] {
  const parts = unzipSync(bytes, { filter: ({ name }) => /^xl\/(workbook\.xml|_rels\/|worksheets\/)/.test(name) });
  const tags = (part: Uint8Array | undefined, name: string): string[] =>
    (part && strFromU8(part).match(new RegExp(`<(\\w+:)?${name}\\s[^<>]*>`, 'g'))) ?? [];
  const relations = tags(parts['xl/_rels/workbook.xml.rels'], 'Relationship');
  return tags(parts['xl/workbook.xml'], 'sheet').flatMap((tag) => {
    const relation = relations.find((each) => attribute(each, 'Id') === attribute(tag, '\\w+:id')) ?? '';
    if (!attribute(relation, 'Type')?.endsWith('/worksheet')) return [];
    const part = parts[`xl/${attribute(relation, 'Target')?.replace(/^\/?xl\//, '')}`];
    const merged = tags(part, 'mergeCell').map((each) => attribute(each, 'ref') ?? '');
    return [{ hidden: /hidden/i.test(attribute(tag, 'state') ?? ''), merged }];
  });
}

function placeOf(reference: string): [row: number, column: number] {
  const [, letters = '', digits] = /^([A-Z]+)(\d+)$/.exec(reference) ?? [];
  return [Number(digits) - 1, [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1];
}

/** A merged cell holds its value for every row and column that it covers, unless it is a title across the sheet. */
function fillMerged(rows: string[][], merged: string[]): void {
  let cellsLeft = rows.length * (rows.at(0)?.length ?? 0);
  for (const range of merged) {
    const [first, last = first] = range.split(':');
    const [[top, left], [bottom, right]] = [placeOf(first), placeOf(last)];
    if (left === 0 && right > 0) continue;
    for (const cells of rows.slice(top, bottom + 1)) {
      cells.fill(rows[top][left], left, right + 1);
      if ((cellsLeft -= Math.min(right + 1, cells.length) - left) < 0) throw damaged('its merged cells overlap');
    }
  }
}

/** The worksheets of an .xlsx file that hold anything. */
export async function worksheets(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    checkUnpackedSize(bytes);
    const facts = sheetFacts(bytes);
    const sheets = await readWorkbook(withLeadingZeros(bytes), {
      parseNumber: (text) => (/^0\d/.test(text) ? text : Number(text)),
    });
    return sheets.flatMap(({ sheet: name, data }, index) => {
      const rows = data.map((row) => row.map(cellText));
      fillMerged(rows, facts[index].merged);
      return rows.length > 0 ? [{ ...asSheet(name, rows), hidden: facts[index].hidden }] : [];
    });
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal('The file is damaged or is not an .xlsx workbook. Save it as .xlsx or CSV UTF-8.', {
      cause: error,
    });
  }
}
