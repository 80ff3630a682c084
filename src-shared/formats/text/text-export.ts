import { Refusal } from '../../refusal.ts';
import { fileSpectrum, type FileSpectrum, type Reader } from '../file-spectrum.ts';
import { checkShape } from '../limits.ts';
import { damaged, IncompleteFile } from '../refusals.ts';
import { isMicrometres, isWavenumbers, quantityOf } from '../units.ts';
import { COMMA, TAB } from './byte-cursor.ts';
import { headerFields } from './header-fields.ts';
import { labelledText } from './labelled-text.ts';
import { type NumberTable, readNumberTable } from './number-table.ts';
import { perkinElmerAscii } from './perkin-elmer-ascii.ts';
import { perkinElmerCsv } from './perkin-elmer-csv.ts';
import { RAMAN_DIALECTS } from './raman-text.ts';
import type { TextDescription } from './text-dialect.ts';

const DIALECTS = [perkinElmerAscii, labelledText, ...RAMAN_DIALECTS, perkinElmerCsv];

type Series = Pick<FileSpectrum, 'x' | 'y'> & { heading?: string };

const namesAxis = (heading: string): boolean =>
  heading.length < 40 &&
  (isWavenumbers(heading) || isMicrometres(heading) || /wavelength|\bnm\b|m\/z|^(ppm|time)\b/i.test(heading));

const namesQuantity = (heading = ''): boolean =>
  !['other', 'unstated'].includes(quantityOf(heading)) || /^(single.?beam|egy|energy|k-?m|kubelka.*)$/i.test(heading);

/** With no header to go by, the layout is all that tells the vendors apart. Nothing but the name depends on it. */
function formatByLayout({ header, dialect, columns: [x] }: NumberTable): string {
  if (header.some((line) => line.trim())) return 'other-text';
  if (dialect.delimiter !== TAB) return 'omnic-csv';
  const isEven = Math.abs((x[x.length - 1] - x[0]) / (x.length - 1) / (x[1] - x[0]) - 1) < 0.01;
  return isEven ? 'opus-dpt' : 'raman-text';
}

/** A Horiba series: the first row is the axis, after an empty cell for each column of times or positions. */
function seriesInRows(columns: Float64Array[]): Series[] {
  const points = columns.filter((column) => !Number.isNaN(column[0]));
  checkShape(points.length, columns[0].length - 1);
  const [x, ...ys] = Array.from(columns[0], (_, row) => Float64Array.from(points, (column) => column[row]));
  return ys.map((y) => ({ x, y }));
}

/** Rows with no x lie outside the calibrated part of a detector. */
function withKnownX(x: Float64Array, y: Float64Array): Series {
  if (!x.includes(NaN)) return { x, y };
  const isKnown = (_: number, row: number): boolean => !Number.isNaN(x[row]);
  return { x: x.filter(isKnown), y: y.filter(isKnown) };
}

/** In `4000,98,87` the last comma may be a decimal mark. Only a heading for each column rules that out. */
function checkWholeNumberColumns({ columns, headings, dialect }: NumberTable): void {
  const isAmbiguous = dialect.delimiter === COMMA && columns.length === 3 && headings.filter(Boolean).length < 3;
  if (isAmbiguous && columns.every((column) => column.every(Number.isInteger))) {
    throw new Refusal(
      'Each row has three whole numbers, and one comma may be a decimal mark. Save the file with semicolons or decimal points.',
    );
  }
}

function seriesOf(table: NumberTable, description: TextDescription): { xHeading?: string; series: Series[] } {
  const { columns, headings } = table;
  if (description.columns) {
    const [x, y] = description.columns.map((index) => columns[index]);
    if (!x || !y) throw damaged('its rows are shorter than its headings');
    return { series: [withKnownX(x, y)] };
  }
  if (columns.length > 8 && Number.isNaN(columns[0][0])) return { series: seriesInRows(columns) };
  checkWholeNumberColumns(table);
  checkShape(columns[0].length, columns.length - 1);
  // Row numbers or pixels may come before the axis.
  const isCounter =
    columns.length > 2 && columns[0][0] <= 1 && columns[0].every((value, row) => value === columns[0][0] + row);
  const lastHeading = headings.findLastIndex(Boolean);
  const named = lastHeading >= columns.length - 1 ? headings.slice(0, columns.length).findIndex(namesAxis) : -1;
  // A title such as "Run 1,A" is not a row of headings.
  const isHeaded = named >= 0 || (lastHeading === columns.length - 1 && headings[lastHeading].length > 1);
  const xColumn = named >= 0 ? named : Number(isCounter);
  const series = columns
    .map((y, index) => ({ y, heading: isHeaded ? headings[index] : undefined }))
    .filter((_, index) => (columns.length === 2 ? index !== xColumn : index > xColumn))
    .map(({ y, heading }) => ({ ...withKnownX(columns[xColumn], y), heading }));
  return { xHeading: headings[named], series };
}

export const readTextExport: Reader = (bytes) => {
  const table = readNumberTable(bytes);
  if (!table) return null;
  const field = headerFields(table.header);
  let description: TextDescription | null = null;
  for (const dialect of DIALECTS) description ??= dialect(table, field);
  description ??= { format: formatByLayout(table) };

  const { format, points, title, acquiredAt = null, timeIsExact = false, instrument, technique = null } = description;
  const rows = table.columns[0].length;
  if (points && rows < points) throw new IncompleteFile(`it has ${rows} of its ${points} points`);
  if (points && rows > points) throw damaged(`it has ${rows} points, but its header says ${points}`);

  const { xHeading, series } = seriesOf(table, description);
  const spectra = series.map(({ x, y, heading }) =>
    fileSpectrum({
      title: series.length > 1 && heading && !namesQuantity(heading) ? heading : title,
      acquiredAt,
      timeIsExact,
      instrument,
      technique,
      xUnit: description.xUnit ?? xHeading,
      yUnit: description.yUnit ?? (namesQuantity(heading) ? heading : undefined),
      x,
      y,
    }),
  );
  return { format, spectra, isOpenEnded: !points };
};
