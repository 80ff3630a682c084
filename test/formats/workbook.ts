import { zipSync } from 'fflate';
import { columnName } from '../../src-shared/formats/tables/table.ts';
import { bytesOf } from './support.ts';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cell(value, reference) {
  if (value === '') return '';
  if (value instanceof Date) return `<c r="${reference}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  if (value.shownAs000) return `<c r="${reference}" s="2"><v>${value.shownAs000}</v></c>`;
  if (typeof value === 'number') return `<c r="${reference}"><v>${value}</v></c>`;
  return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

const row = (cells, index) =>
  `<row r="${index + 1}">${cells.map((value, i) => cell(value, columnName(i) + (index + 1))).join('')}</row>`;

/** An .xlsx file with one worksheet for each array of rows, or for each `{ rows, name, state, merged }`. */
export function workbook(...given) {
  const sheets = given.map((sheet, i) => ({
    name: `S${i + 1}`,
    state: 'visible',
    merged: [],
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }));
  const each = (write) => sheets.map((_, i) => write(i + 1)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONSHIPS}"><sheets>${each((n) => `<sheet name="${sheets[n - 1].name}" state="${sheets[n - 1].state}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${RELATIONSHIPS}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      sheets.map(({ rows, merged }, i) => [
        `xl/worksheets/sheet${i + 1}.xml`,
        `<worksheet><sheetData>${rows.map(row).join('')}</sheetData><mergeCells>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, bytesOf(xml)])));
}
