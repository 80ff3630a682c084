import { filterRows } from '../preprocess/filter-step.ts';
import { indicesWhere, zeros, type Matrix, type Rows } from '../rows.ts';
import { MEASURES, type MeasureName } from './measures.ts';

export interface Comparison {
  measure: MeasureName;
  sigma: number;
}

export function inMeasureForm({ measure, sigma }: Comparison, rows: Rows): Matrix {
  return filterRows(rows, MEASURES[measure].form(rows.axis, sigma)).values;
}

/** Dissimilarities among all the spectra seen so far; row i holds those to rows 0 to i. */
interface Table extends Comparison {
  numbers: Map<Float64Array, number>;
  forms: Matrix;
  triangle: Matrix;
}

/** Past this many spectra a table (about 40 MB) is started afresh. */
const LARGEST_TABLE = 3000;

/** The folds of a validation share most of their row arrays, so they share a table, which lives as long as the rows do. */
const tables = new WeakMap<Float64Array, Table>();

function tableFor(comparison: Comparison, values: Matrix): Table {
  const table = values.map((row) => tables.get(row)).find((known) => known !== undefined);
  const matches = table?.measure === comparison.measure && table.sigma === comparison.sigma;
  if (table && matches && table.forms.length <= LARGEST_TABLE) return table;
  return { measure: comparison.measure, sigma: comparison.sigma, numbers: new Map(), forms: [], triangle: [] };
}

/** The dissimilarities among `rows`, computing only those that an earlier call on the same row arrays did not. */
export function dissimilaritiesAmong(comparison: Comparison, rows: Rows): { forms: Matrix; among: Matrix } {
  const { values } = rows;
  const table = tableFor(comparison, values);
  const unseen = indicesWhere(values.length, (row) => !table.numbers.has(values[row]));
  const form = MEASURES[comparison.measure].form(rows.axis, comparison.sigma);
  const forms = filterRows(rows, (y) => table.forms[table.numbers.get(y) ?? -1] ?? form(y)).values;
  const added = unseen.map((row) => forms[row]);
  const { between } = MEASURES[comparison.measure];
  if (added.length > 0) {
    const toEarlier = table.forms.length > 0 ? between(added, table.forms) : zeros(added.length, 0);
    between(added, added).forEach((toAdded, k) => {
      const line = new Float64Array(table.forms.length + 1);
      line.set(toEarlier[k]);
      line.set(toAdded.subarray(0, k), toEarlier[k].length);
      table.numbers.set(values[unseen[k]], table.forms.length);
      tables.set(values[unseen[k]], table);
      table.forms.push(added[k]);
      table.triangle.push(line);
    });
  }
  const numbers = values.map((row) => table.numbers.get(row) ?? 0);
  const among = zeros(values.length, values.length);
  numbers.forEach((a, i) => {
    for (let j = 0; j < i; j++) {
      const b = numbers[j];
      among[i][j] = among[j][i] = a > b ? table.triangle[a][b] : table.triangle[b][a];
    }
  });
  return { forms, among };
}
