import type { SampleEvidence } from '../quality/evidence.ts';
import { isOpen, type MeasurementState } from './measurement.ts';

/** As much of a measurement as tells it from the sample's others. Lists of them run oldest first, and are never empty. */
export interface Attempt {
  state: MeasurementState;
  verdict: SampleEvidence['verdict'];
  scanCount: number;
  countedScans: number;
}

/** One whose every scan was moved elsewhere is no attempt at anything, unless a manager is waiting for it. */
export const isInUse = ({ state, scanCount }: Attempt): boolean => scanCount > 0 || state.kind === 'requested';

/** The one that further scans would join. */
export function currentMeasurement<M extends Attempt>(measurements: M[]): M {
  return measurements.findLast(isInUse) ?? measurements[measurements.length - 1];
}

/** The one that gives the sample's result. A repeat takes over only once it has as good an answer to give. */
export function reportedMeasurement<M extends Attempt>(measurements: M[]): M {
  const counting = measurements.filter(({ countedScans }) => countedScans > 0);
  const latestWith = (wanted: Attempt['verdict']): M | undefined =>
    counting.findLast(({ verdict }) => verdict === wanted);
  return latestWith('sound') ?? latestWith('invalid') ?? counting.at(-1) ?? currentMeasurement(measurements);
}

/** The repeat that has not taken over: it is asked for, under way, or ended with too little. */
export function unreportedRepeat<M extends Attempt>(measurements: M[]): M | undefined {
  const current = currentMeasurement(measurements);
  const isRepeat = current !== reportedMeasurement(measurements) || current.state.kind === 'requested';
  return isRepeat ? current : undefined;
}

export type RepeatProgress = 'requested' | 'measuring' | 'unusable';

export function progressOfRepeat(state: MeasurementState): RepeatProgress {
  if (state.kind === 'requested') return 'requested';
  return isOpen(state) || state.kind === 'complete' ? 'measuring' : 'unusable';
}
