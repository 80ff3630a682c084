import { sum } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import { isSimulated } from '../../simulator/marking.ts';
import { blankPadding } from '../../spectrum/padding.ts';
import type { DeclaredUnit, Spectrum } from '../../spectrum/spectrum.ts';
import { assumedUnit } from '../../spectrum/unit-evidence.ts';
import { declaredScale, inWorkingUnit } from '../../spectrum/working-units.ts';
import { ABSURD_VALUE, checkFileSize, MAX_TABLE_BYTES } from '../limits.ts';
import { about, quoted } from '../refusals.ts';
import { type CohortOptions, type DraftRow, type LoadedCohort, settleRows } from './cohort-rows.ts';
import { openTables } from './header-row.ts';
import type { SheetRow } from './sheet.ts';
import { readTableSpectra, type TableSpectra } from './table-layouts.ts';

/** How many times its last step a spectrum may change by at its next point. */
const MOST_STEPS = 3;

/** The table's points in rising order, without those that are empty or padding in every spectrum. */
function usablePoints({ axis, spectra }: TableSpectra, unit: DeclaredUnit | undefined): number[] {
  const order = axis.map((_, point) => point).sort((a, b) => axis[a] - axis[b]);
  const twice = order.find((point, i) => i > 0 && axis[point] === axis[order[i - 1]]);
  if (twice !== undefined)
    throw new Refusal(`The wavenumber ${axis[twice]} occurs twice. Have the headings been rounded?`);
  const [sums, counts] = [new Float64Array(axis.length), new Uint32Array(axis.length)];
  for (const values of spectra) {
    for (let point = 0; point < values.length; point++) {
      if (Number.isNaN(values[point])) continue;
      sums[point] += values[point];
      counts[point]++;
    }
  }
  const mean = Float64Array.from(order, (point) => sums[point] / counts[point]);
  blankPadding(mean, unit ?? 'absorbance');
  return order.filter((_, i) => !Number.isNaN(mean[i]));
}

/** As `8O4.5` and `l800` are, and `HbA1c` is not. */
const NEARLY_A_NUMBER = /^x?\W*\d|^\D\d{3}/i;

/** A mistyped first or last wavenumber would pass for a further column, but its values carry on from the spectrum's end. */
function checkEnds({ axis, spectra, rows }: TableSpectra): void {
  const last = axis.length - 1;
  for (const heading of Object.keys(rows[0].extras).filter((text) => NEARLY_A_NUMBER.test(text))) {
    const values = rows.map(({ extras }) => Number(extras[heading]?.replace(',', '.')));
    const continues = (end: number, inner: number): boolean =>
      sum(spectra, (y, row) => Math.abs(values[row] - y[end])) <
      MOST_STEPS * sum(spectra, (y) => Math.abs(y[end] - y[inner]));
    if (values.every(Number.isFinite) && (continues(0, 1) || continues(last, last - 1))) {
      throw new Refusal(
        `The heading ${quoted(heading)} is not a wavenumber, but its values continue the spectra. Correct it, or give it a name in words.`,
      );
    }
  }
}

function checkComplete({ x, y }: Spectrum, source: string): void {
  for (let i = 0; i < y.length; i++) {
    if (!(Math.abs(y[i]) < ABSURD_VALUE))
      throw new Refusal(`In ${source}, the value at ${x[i]} is missing or is not a finite number.`);
  }
}

function pick(values: Float64Array, points: number[]): Float64Array {
  const picked = new Float64Array(points.length);
  for (let i = 0; i < points.length; i++) picked[i] = values[points[i]];
  return picked;
}

export type Labelling = (row: SheetRow) => Pick<DraftRow, 'label' | 'extras'>;

const ownLabel: Labelling = ({ required, extras }) => ({ label: required('label'), extras });

export function cohortFromTable(table: TableSpectra, options: CohortOptions, labelling = ownLabel): LoadedCohort {
  if (table.rows.length === 0) throw new Refusal('The table has headings but no spectra.');
  const rows = settleRows(
    table.rows.map((row) => ({
      patient: row.required('patient'),
      sample: row.cell('sample'),
      replicate: row.cell('replicate'),
      source: row.source,
      ...labelling(row),
    })),
  );
  checkEnds(table);
  const points = usablePoints(table, options.unit);
  if (points.length < 2) throw new Refusal('The table has fewer than two wavenumbers with values.');
  const x = Float64Array.from(points, (point) => table.axis[point]);
  const isAsStored = table.axis.every((_, i) => points[i] === i);
  const stored = table.spectra.map((values) => ({ x, y: isAsStored ? values : pick(values, points) }));
  stored.forEach((spectrum, i) => checkComplete(spectrum, rows[i].source));
  const unit = options.unit ?? assumedUnit(stored);
  const spectra = stored.map((spectrum, i) => {
    try {
      return inWorkingUnit({ ...spectrum, scale: declaredScale(spectrum, unit) }).y;
    } catch (error) {
      throw about(`In ${rows[i].source}`, error);
    }
  });
  const dropped = table.axis.length - points.length;
  return {
    axis: x,
    spectra,
    rows,
    unit: unit === 'counts' ? unit : 'absorbance',
    simulated: rows.some(({ patient }) => isSimulated(patient)),
    notes: dropped > 0 ? [`Wavenumbers left out because they are empty or padding in every spectrum: ${dropped}.`] : [],
  };
}

/** A CSV file or workbook with a patient and a label for each spectrum, and the spectra in rows or in columns. */
export async function readCohortTable(bytes: Uint8Array, options: CohortOptions = {}): Promise<LoadedCohort> {
  checkFileSize(bytes.length, MAX_TABLE_BYTES);
  for (const sheet of await openTables(bytes)) {
    const table = readTableSpectra(sheet);
    if (table?.hasLabels) return cohortFromTable(table, options);
    if (table) throw new Refusal('The table has no column headed "label".');
  }
  throw new Refusal(
    'A cohort table needs columns headed "patient" and "label", and then one for each wavenumber; or the same as rows, with a spectrum in each column.',
  );
}
