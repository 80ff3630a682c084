import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/universal';
import { isRefusal, Refusal } from '../../refusal.ts';
import { checkFileSize, MAX_UNPACKED_WORKBOOK_BYTES } from '../limits.ts';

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

/** Each worksheet of an .xlsx file as CSV, so that one reader serves both. */
export async function worksheetsAsCsv(bytes: Uint8Array): Promise<Uint8Array[]> {
  try {
    checkUnpackedSize(bytes);
    const sheets = await readWorkbook(withLeadingZeros(bytes), {
      parseNumber: (text) => (/^0\d/.test(text) ? text : Number(text)),
    });
    return sheets.map(({ data }) =>
      new TextEncoder().encode(
        Papa.unparse(
          data.map((row) => row.map(cellText)),
          { delimiter: ';' },
        ),
      ),
    );
  } catch (error) {
    if (isRefusal(error)) throw error;
    throw new Refusal('The file is damaged or is not an .xlsx workbook. Save it as .xlsx or CSV UTF-8.', {
      cause: error,
    });
  }
}
