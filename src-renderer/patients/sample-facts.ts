import type { Result, SampleDetail, SampleSummary } from '../../src-shared/api/samples.ts';
import { labelOf } from '../../src-shared/identifiers.ts';
import { isRejected } from '../../src-shared/lifecycle/test.ts';

export const labelOfSample = ({ patient, name }: Pick<SampleSummary, 'patient' | 'name'>): string =>
  labelOf({ patient, sample: name });

export const isRepeatOpen = ({ repeat }: SampleSummary): boolean => repeat === 'requested' || repeat === 'measuring';

/** Whatever its measurement gave, it is not to be read as the patient's result. */
export const isSetAside = (sample: SampleSummary): boolean => isRejected(sample.review) || sample.review === 'repeat';

export const isInDoubt = (sample: SampleSummary): boolean =>
  sample.doubts.length > 0 && sample.status !== 'waiting' && !isRejected(sample.review);

/** Whether the measurement shown is the one that gives the sample's result. */
export const showsReported = ({ measurements, measurementId }: SampleDetail): boolean =>
  measurements.some(({ id, isReported }) => isReported && id === measurementId);

/** Not always the newest version: an undone correction brings an earlier one back. */
export const shownResult = ({ results, resultId }: SampleDetail): Result | undefined =>
  results.find(({ id }) => id === resultId);

/** The sample once for each of its tests, as if it had only that one. */
export const eachTest = <Sample extends SampleSummary>(sample: Sample): (Sample & Sample['tests'][number])[] =>
  sample.tests.map((test) => ({ ...sample, ...test }));

/** The results of a panel, to be shown one by one. None where a single badge says all that there is to say. */
export function panelResults<Sample extends SampleSummary>(sample: Sample): (Sample & Sample['tests'][number])[] {
  if (sample.tests.length === 1 || sample.held || sample.isControl || sample.countedScans === 0) return [];
  const tests = eachTest(sample).filter(({ isIdle }) => !isIdle);
  const isAlike = tests.every(({ resultId }) => resultId === null) || tests.every(isSetAside);
  return isAlike ? [] : tests;
}
