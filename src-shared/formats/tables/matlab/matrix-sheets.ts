import { cross, range, sum } from 'd3-array';
import { Refusal } from '../../../refusal.ts';
import { listed } from '../../refusals.ts';
import { heads } from '../headings.ts';
import { asSheet, type Sheet } from '../sheet.ts';
import { runsAsAxis, wavenumberIn } from '../wavenumber-headings.ts';
import { readMatFile, type Variable } from './mat-file.ts';

type Matrix = Extract<Variable, { kind: 'numbers' }>;

/** A vector or a list of texts, or one column of a narrow matrix. */
interface List {
  variable: string;
  heading: string;
  values: (string | number)[];
}

/** A matrix with no more columns than this describes spectra, and holds none. */
const MOST_DESCRIBING = 9;

const isWide = (variable: Variable): variable is Matrix =>
  variable.kind === 'numbers' && Math.min(variable.rows, variable.columns) > 1;

const lastName = (name: string): string => name.replace(/^.*\./, '');

function listsOf(variable: Variable): List[] {
  if (variable.kind === 'unreadable') return [];
  const list = { variable: variable.name, heading: lastName(variable.name) };
  if (!isWide(variable)) return variable.values.length > 1 ? [{ ...list, values: [...variable.values] }] : [];
  const { rows, columns, values } = variable;
  return range(columns > MOST_DESCRIBING ? 0 : columns).map((column) => ({
    ...list,
    heading: `${list.heading}(:,${column + 1})`,
    values: [...values.subarray(column * rows, (column + 1) * rows)],
  }));
}

/** It may also head a few columns that are no part of the spectra. */
function isAxis({ heading, values }: List): boolean {
  const positions = values.map((value) => wavenumberIn(String(value))).filter(Number.isFinite);
  const counts = positions.every((position, i) => position === i + 1);
  const describes = heads(heading, 'patient', 'sample', 'replicate');
  return positions.length > values.length / 2 && runsAsAxis(positions) && !counts && !describes;
}

/** Of a square matrix. A spectrum runs smoothly from point to point, and one point jumps about from spectrum to spectrum. */
function isSmootherAcross({ rows: size, values }: Matrix): boolean {
  const roughness = (along: number, across: number): number => {
    const starts = cross(range(size), range(size - 2), (line, point) => line * across + point * along);
    const step = (at: number): number => values[at + along] - values[at];
    return sum(starts, (at) => Math.abs(step(at + along) - step(at))) / sum(starts, (at) => Math.abs(step(at)));
  };
  return roughness(size, 1) <= roughness(1, size);
}

function sheetOf(matrix: Matrix, lists: List[]): { sheet: Sheet; used: string[] } | null {
  const { name, rows, columns, values } = matrix;
  const parent = name.replace(/[^.]*$/, '');
  const axes = lists.filter((list) => [rows, columns].includes(list.values.length) && isAxis(list));
  const preferred = [
    axes.filter(({ variable }) => parent !== '' && variable.startsWith(parent)),
    axes.filter(({ heading }) => heads(heading, 'wavenumber')),
    axes,
  ].find((some) => some.length > 0);
  if (!preferred) return null;
  const [axis] = preferred;
  const rival = preferred.find((other) => other.values.some((value, i) => value !== axis.values[i]));
  if (rival) {
    throw new Refusal(
      `Both ${axis.variable} and ${rival.variable} could be the wavenumbers of ${name}. Save it with one.`,
    );
  }
  const isInRows = rows === columns ? isSmootherAcross(matrix) : axis.values.length === columns;
  const count = isInRows ? rows : columns;
  const fitting = lists.filter((list) => list.values.length === count && !preferred.includes(list));
  const own = fitting.filter(({ variable }) => variable.startsWith(parent));
  const describing = own.length > 0 ? own : fitting;
  function* lines(): Generator<(string | number)[]> {
    yield [...describing.map(({ heading }) => heading), ...axis.values];
    for (let i = 0; i < count; i++) {
      const spectrum = axis.values.map((_, point) => values[isInRows ? point * rows + i : i * rows + point]);
      yield [...describing.map((list) => list.values[i]), ...spectrum];
    }
  }
  const notes = [
    `The spectra are the ${isInRows ? 'rows' : 'columns'} of ${name}, on the wavenumbers of ${axis.variable}.`,
  ];
  const used = [name, ...[axis, ...describing].map(({ variable }) => variable)];
  return { sheet: { ...asSheet(name, lines()), notes }, used };
}

/** Each matrix that has a vector of wavenumbers, with the lists that have an entry for each of its spectra. */
export function matrixSheets(bytes: Uint8Array): Sheet[] {
  const variables = readMatFile(bytes);
  const lists = variables.flatMap(listsOf);
  const isOfSpectra = (matrix: Matrix): boolean => Math.max(matrix.rows, matrix.columns) > MOST_DESCRIBING;
  const found = variables
    .filter(isWide)
    .filter(isOfSpectra)
    .flatMap(
      (matrix) =>
        sheetOf(
          matrix,
          lists.filter(({ variable }) => variable !== matrix.name),
        ) ?? [],
    );
  const namesOf = (some: Variable[]): string =>
    listed(
      some.map(({ name }) => name),
      20,
    );
  const unreadable = variables.filter(({ kind }) => kind === 'unreadable');
  const advice = `Only plain arrays can be read, and not ${namesOf(unreadable)}: turn strings and categoricals into cells with cellstr, and save a table with writetable.`;
  if (found.length === 0) {
    throw new Refusal(
      `A MATLAB file needs a matrix of spectra, and a vector of wavenumbers as long as its rows or its columns. This one holds ${namesOf(variables) || 'nothing'}.${unreadable.length > 0 ? ` ${advice}` : ''}`,
    );
  }
  const used = new Set(found.flatMap((each) => each.used));
  const unused = variables.filter(({ name, kind }) => !used.has(name) && kind !== 'unreadable');
  const notes = [
    ...(unused.length > 0 ? [`Variables not used: ${namesOf(unused)}.`] : []),
    ...(unreadable.length > 0 ? [advice] : []),
  ];
  return found.map(({ sheet }) => ({ ...sheet, notes: [...(sheet.notes ?? []), ...notes] }));
}
