import type { Acquisition } from './acquisition.ts';
import { commonGrid, compareValues } from './same-values.ts';
import { FEWEST_POINTS, isReprocessed, isResampled } from './shared-noise.ts';

export type Likeness = 'same' | 'possible' | 'distinct';

/** Each export may pad over a point at either end that the other keeps. */
const END_POINTS = 4;

const toTheSecond = ({ acquiredAt, timeIsExact }: Acquisition): string | undefined =>
  timeIsExact ? acquiredAt?.slice(0, 19) : undefined;

/** Two exports of one acquisition differ by rounding alone, and two acquisitions differ by noise. */
export function compareAcquisitions(a: Acquisition, b: Acquisition): Likeness {
  const grid = commonGrid(a.spectrum.x, b.spectrum.x);
  const values = grid && compareValues(a, b, grid);
  if (grid && values === 'agree') {
    if (a.spectrum.x.length + b.spectrum.x.length - 2 * grid.length <= END_POINTS) return 'same';
    if (grid.length >= FEWEST_POINTS) return 'possible';
  }
  if (toTheSecond(a) !== undefined && toTheSecond(a) === toTheSecond(b)) return 'possible';
  const isCopy = grid ? values === 'differ' && isReprocessed(a, b) : isResampled(a, b) || isResampled(b, a);
  return isCopy ? 'possible' : 'distinct';
}
