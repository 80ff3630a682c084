import { isMicrometres, isWavenumbers, namesQuantity } from '../units.ts';
import type { NumberTable } from './number-table.ts';
import { type Series, withKnownX } from './series.ts';

const namesAxis = (heading: string): boolean =>
  heading.length < 40 &&
  (isWavenumbers(heading) || isMicrometres(heading) || /wavelength|\bnm\b|m\/z|^(ppm|time)\b/i.test(heading));

/** One x column, and a spectrum in each column after it. Stored results depend on this, so it never changes. */
export function firstEditionSeries({ columns, headings, shortRow }: NumberTable): Series[] {
  if (shortRow) throw shortRow;
  const isCounter =
    columns.length > 2 && columns[0][0] <= 1 && columns[0].every((value, row) => value === columns[0][0] + row);
  const lastHeading = headings.findLastIndex(Boolean);
  const named = lastHeading >= columns.length - 1 ? headings.slice(0, columns.length).findIndex(namesAxis) : -1;
  const isHeaded = named >= 0 || (lastHeading === columns.length - 1 && headings[lastHeading].length > 1);
  const xColumn = named >= 0 ? named : Number(isCounter);
  return columns
    .map((y, index) => ({ y, heading: isHeaded ? headings[index] : undefined }))
    .filter((_, index) => (columns.length === 2 ? index !== xColumn : index > xColumn))
    .map(({ y, heading }, _, { length }) => ({
      ...withKnownX(columns[xColumn], y),
      xUnit: headings[named],
      ...(namesQuantity(heading) ? { yUnit: heading } : { title: (length > 1 && heading) || undefined }),
    }));
}
