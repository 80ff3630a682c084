import { unzipSync } from 'fflate';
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

const cellText = (cell: unknown): string =>
  cell instanceof Date ? cell.toISOString().replace(/(T00:00:00)?\.\d+Z$/, '') : String(cell ?? '');

/** Each worksheet of an .xlsx file as CSV, so that one reader serves both. */
export async function worksheetsAsCsv(bytes: Uint8Array): Promise<Uint8Array[]> {
  try {
    checkUnpackedSize(bytes);
    const sheets = await readWorkbook(bytes);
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
