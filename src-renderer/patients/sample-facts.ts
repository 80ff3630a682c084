import type { Result, SampleDetail, SampleSummary } from '../../src-shared/api/samples.ts';
import { labelOf } from '../../src-shared/identifiers.ts';

export const labelOfSample = ({ patient, name }: Pick<SampleSummary, 'patient' | 'name'>): string =>
  labelOf({ patient, sample: name });

export const isRepeatOpen = ({ repeat }: SampleSummary): boolean => repeat === 'requested' || repeat === 'measuring';

const isRejected = ({ review }: SampleSummary): boolean => review === 'rejected' || review === 'withdrawn';

/** Whatever its measurement gave, it is not to be read as the patient's result. */
export const isSetAside = (sample: SampleSummary): boolean => isRejected(sample) || sample.review === 'repeat';

export const isInDoubt = (sample: SampleSummary): boolean =>
  sample.doubts.length > 0 && sample.status !== 'waiting' && !isRejected(sample);

/** Whether the measurement shown is the one that gives the sample's result. */
export const showsReported = ({ measurements, measurementId }: SampleDetail): boolean =>
  measurements.some(({ id, isReported }) => isReported && id === measurementId);

/** Not always the newest version: an undone correction brings an earlier one back. */
export const shownResult = ({ results, resultId }: SampleDetail): Result | undefined =>
  results.find(({ id }) => id === resultId);
