import { identifierKey } from '../../identifiers.ts';
import type { Quantity } from '../../quantity.ts';
import { isFinding, isNoFinding } from './findings.ts';
import { headingKey, headingRank, HINT, type Rank, type Role } from './headings.ts';
import { isPending } from './pending-labels.ts';
import { namesQuantity, readHeading, unitKey } from './quantity-headings.ts';
import { type Table, valuesOf } from './table.ts';

/** A column that could play a role. */
export interface Candidate {
  place: number;
  rank: Rank;
  /** Its values make it too unlikely to be taken unasked, whatever its heading. */
  doubtful: boolean;
}

/** With fewer rows, values say little of what a column is. */
const TELLING_ROWS = 7;
const USUAL_MOST_CLASSES = 12;

const distinct = (values: string[]): Set<string> => new Set(values.filter(Boolean).map(identifierKey));

export const countsRows = (values: string[]): boolean =>
  values.every(
    (value, row) => /^\d+$/.test(value) && (row === 0 || [0, 1, Number(values[row - 1]) + 1].includes(Number(value))),
  ) &&
  Number(values[0]) <= 1 &&
  distinct(values).size > values.length / 2;

/** Whether two columns part the rows alike, as a class's name and its code do. */
export function agree(a: string[], b: string[]): boolean {
  const pairs = new Set(a.map((value, row) => identifierKey(`${value}\0${b[row]}`))).size;
  return [a, b].every((values) => new Set(values.map(identifierKey)).size === pairs);
}

/** Any column of a few values could be the label, where nothing better is. */
const ANY_COLUMN: Rank = 8;

function labelCandidate(headed: Rank | undefined, values: string[], patients: number): Omit<Candidate, 'place'> | null {
  const classes = [...distinct(values.filter((value) => !isPending(value)))];
  // One value for each patient is a name.
  if (patients >= TELLING_ROWS && classes.length >= patients) return null;
  const isFew = classes.length > 1 && classes.length <= USUAL_MOST_CLASSES;
  if (headed !== 0 && classes.length > 0 && classes.every(isNoFinding)) return null;
  // "Normal" beside "obese" and "overweight" is only a hint.
  const findings = isFew ? classes.filter(isFinding).length : 0;
  const rank = findings > 0 ? Math.min(headed ?? ANY_COLUMN, findings >= classes.length / 2 ? 3 : HINT) : headed;
  if (!isFew && (rank ?? HINT) >= HINT) return null;
  if (rank === undefined) return { rank: ANY_COLUMN, doubtful: true };
  // "Batch 1" and "Batch 2" are hardly two findings.
  const isNumbered = new Set(classes.map((label) => label.replace(/\d+/g, ''))).size === 1;
  return { rank, doubtful: !isFew || (rank >= HINT && isNumbered) };
}

/** Only its name makes a column a quantity's. Of two so named, the one in the unit asked for is the likelier. */
export function quantityCandidates(quantity: Quantity, table: Table, places: number[]): Candidate[] {
  return places
    .filter((place) => namesQuantity(table.columns[place].heading, quantity))
    .map((place) => {
      const isInUnit = unitKey(readHeading(table.columns[place].heading, quantity).unit) === unitKey(quantity.unit);
      return { place, rank: isInUnit ? 0 : 2, doubtful: false };
    })
    .sort((a, b) => a.rank - b.rank);
}

/** A table of spectra with no patient column names them by their sample, or else by their own name. */
function standInRank(heading: string, own: Rank | undefined): Rank | undefined {
  if (headingKey(heading) === 'patientname') return 3;
  if (headingRank(heading, 'sample') === 0) return 4;
  const isName = headingRank(heading, 'file') !== undefined || /name|title|labels?$/.test(headingKey(heading));
  return isName ? 6 : own && ANY_COLUMN;
}

/** The columns among `places` that could play a role, the likeliest first. `patients` counts the table's patients. */
export function candidatesFor(role: Role, table: Table, places: number[], patients: number): Candidate[] {
  const found = places.flatMap((place): Candidate[] => {
    const { heading, ranks } = table.columns[place];
    const rank = ranks?.[role] ?? headingRank(heading, role);
    if (role === 'label') {
      const candidate = labelCandidate(rank, valuesOf(table, place), patients);
      return candidate ? [{ ...candidate, place }] : [];
    }
    // "Order" over 1, 2, 3 is the order of measuring.
    if (role === 'orderNumber' && headingKey(heading) === 'order' && countsRows(valuesOf(table, place))) return [];
    if (role !== 'patient') return rank === undefined ? [] : [{ place, rank, doubtful: false }];
    const values = valuesOf(table, place);
    if (table.spectra.length === 0) {
      const listed = rank ?? (headingRank(heading, 'secondId') === undefined ? undefined : HINT);
      const isNames = values.filter((value) => !/\d/.test(value)).length > values.length / 2;
      return listed === undefined
        ? []
        : [{ place, rank: listed, doubtful: listed === HINT || isNames || countsRows(values) }];
    }
    const named = rank ?? standInRank(heading, ranks?.file);
    const isFew = rank === undefined && distinct(values).size < Math.min(TELLING_ROWS, values.length / 3);
    if (named === undefined || isFew || (named === ANY_COLUMN && countsRows(values))) return [];
    return [{ place, rank: named > 0 && countsRows(values) ? ANY_COLUMN + 2 : named, doubtful: false }];
  });
  const hasValues = ({ place }: Candidate): boolean => table.rows.some(({ cells }) => cells[place]);
  return (found.some(hasValues) && role !== 'label' ? found.filter(hasValues) : found).sort((a, b) => a.rank - b.rank);
}
