import { range, sum } from 'd3-array';
import { type Cohort, type CohortRow, sampleKey } from '../cohort.ts';
import { binning } from '../preprocess/binning.ts';
import { finiteColumns, groupMeans, groupRows } from '../rows.ts';
import { kennardStone } from '../validation/kennard-stone.ts';
import { numberRows } from '../validation/study.ts';
import { transferIds } from './standard-ids.ts';

export const USUAL_STANDARDS = 8;
const MOST_POINTS = 256;

/**
 * The samples to measure on the second instrument: from each class or band of value in turn, the one least like those
 * already taken from it (Kennard-Stone). A longer list begins with the shorter one, so its end can replace a lost sample.
 */
export function pickStandards(cohort: Cohort, count = USUAL_STANDARDS): Pick<CohortRow, 'patient' | 'sample'>[] {
  const { samples, labels, values, axis } = numberRows(cohort, [...new Set(cohort.rows.map(({ label }) => label))]);
  const ids = transferIds(cohort.rows);
  const members = groupRows(samples).filter(([row]) => ids.has(sampleKey(cohort.rows[row])));
  const columns = finiteColumns(values);
  const take = (y: Float64Array): Float64Array => Float64Array.from(columns, (column) => y[column]);
  const bin = binning(take(axis), MOST_POINTS);
  const means = groupMeans(values, members).map((y) => bin(take(y)));
  const queues = groupRows(members.map(([row]) => labels[row])).map((own) =>
    kennardStone(
      own.map((sample) => means[sample]),
      Math.min(count, own.length),
    ).map((place) => cohort.rows[members[own[place]][0]]),
  );
  return range(
    Math.min(
      count,
      sum(queues, ({ length }) => length),
    ),
  )
    .flatMap((turn) => queues.flatMap((queue) => queue.at(turn) ?? []))
    .slice(0, count)
    .map(({ patient, sample }) => ({ patient, sample }));
}
