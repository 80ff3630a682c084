import { deviation, mean, mode, range, sort } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import { interpolate } from '../../spectrum/resample.ts';
import type { Range } from '../../spectrum/spectrum.ts';
import type { Cohort, CohortRow } from '../cohort.ts';
import { isQuantityModel, type Model } from '../model.ts';
import { isConstant } from '../preprocess/filter-step.ts';
import { asSamples, columnMeans, evenlySpread, groupRows, type LabelledRows, type Matrix } from '../rows.ts';
import { numberRows } from '../validation/study.ts';
import { matchStandards, namedRows } from './match-standards.ts';
import { atColumns, sharedAxis, type SharedAxis } from './shared-axis.ts';
import { withoutSpikes } from './standardisation.ts';

/** Enough to span a cohort. Each is kept in the moved model. */
const MOST_SAMPLES = 200;

/** A sample of the cohort, as the first instrument measured it. */
export interface Known {
  /** Its first row in the cohort. */
  row: number;
  patient: number;
  /** Its mean spectrum on the model's axis, and on the shared points alone. */
  whole: Float64Array;
  first: Float64Array;
  /** What the model tells: the value, or a 1 for its class, scaled to a variance of 1 in the cohort. */
  targets: number[];
}

export interface Standard extends Known {
  /** As the cohort names it, and its rows among the standards. */
  name: CohortRow;
  given: CohortRow[];
  /** As each instrument measured it: on the model's axis, and on the shared one. */
  firstReplicates: Matrix;
  replicates: Matrix;
  /** The mean of `replicates`. */
  second: Float64Array;
}

export interface Pairs extends SharedAxis {
  rows: LabelledRows;
  known: Known[];
  standards: Standard[];
  despikes: boolean;
  usualReplicates: number;
}

function targetsOf({ quantities, labels, classCount }: LabelledRows): (row: number) => number[] {
  // With two classes, the second column would repeat the first.
  const columns = quantities
    ? [quantities]
    : range(classCount === 2 ? 1 : classCount).map((k) => Float64Array.from(labels, (label) => Number(label === k)));
  const scalings = columns.map((column) => [mean(column) ?? 0, deviation(column) || 1]);
  return (row) => scalings.map(([centre, spread], k) => (columns[k][row] - centre) / spread);
}

/** Sets each standard beside its sample of the cohort, which is on the model's axis. */
export function pairUp(model: Model, cohort: Cohort, given: Cohort, despikes: boolean, within?: Range): Pairs {
  const matches = matchStandards(cohort, given);
  const rows = numberRows(cohort, isQuantityModel(model) ? [] : model.classes);
  const firstOf = (members: number[]): Matrix => members.map((row) => cohort.spectra[row]);
  const shared = sharedAxis(
    { axis: cohort.axis, means: matches.map(({ first }) => columnMeans(firstOf(first))) },
    {
      axis: given.axis,
      means: matches.map(({ second }) => columnMeans(second.map((row) => given.spectra[row]))),
      within,
    },
  );
  const resampled = given.spectra.map((y) => interpolate({ x: given.axis, y }, shared.axis));
  const flat = given.rows.filter((_, row) => isConstant(resampled[row]));
  if (flat.length > 0) throw new Refusal(`These standards have a spectrum that is constant: ${namedRows(flat)}.`);

  const meanOf = (axis: Float64Array, replicates: Matrix): Float64Array =>
    columnMeans(withoutSpikes(asSamples(axis, [replicates]), despikes).values);
  const targetsAt = targetsOf(rows);
  const knownOf = (members: number[]): Known => {
    const [row] = members;
    const whole = meanOf(cohort.axis, firstOf(members));
    return {
      row,
      patient: rows.patients[row],
      whole,
      first: atColumns(whole, shared.columns),
      targets: targetsAt(row),
    };
  };
  const inOrder = sort(groupRows(rows.samples), ([row]) => rows.quantities?.[row] ?? rows.labels[row]);
  // In the cohort's order, so that the order of the standards' rows changes nothing.
  const standards = sort(matches, ({ first }) => first[0]).map(({ first, second }): Standard => {
    const replicates = second.map((row) => resampled[row]);
    return {
      ...knownOf(first),
      name: cohort.rows[first[0]],
      given: second.map((row) => given.rows[row]),
      firstReplicates: firstOf(first),
      replicates,
      second: meanOf(shared.axis, replicates),
    };
  });
  return {
    ...shared,
    rows,
    known: evenlySpread(inOrder, MOST_SAMPLES).map(knownOf),
    standards,
    despikes,
    usualReplicates: mode(standards, ({ replicates }) => replicates.length),
  };
}

/** Past this, several standards are left out at a time. */
const MOST_FOLDS = 16;

export interface Fold {
  held: Standard[];
  rest: Pairs;
}

/** Leaves out each standard's patient in turn, on both instruments. */
export function leavingOut(pairs: Pairs): Fold[] {
  const patients = [...new Set(pairs.standards.map(({ patient }) => patient))];
  return range(Math.min(MOST_FOLDS, patients.length)).map((fold) => {
    const isHeld = ({ patient }: Known): boolean => patients.indexOf(patient) % MOST_FOLDS === fold;
    const others = <Sample extends Known>(samples: Sample[]): Sample[] => samples.filter((sample) => !isHeld(sample));
    return {
      held: pairs.standards.filter(isHeld),
      rest: { ...pairs, known: others(pairs.known), standards: others(pairs.standards) },
    };
  });
}
