import { isRefusal, Refusal } from '../../refusal.ts';
import { coversOnceAligned, resample } from '../../spectrum/resample.ts';
import type { Spectrum } from '../../spectrum/spectrum.ts';
import { describeRow, listSome, type Cohort, type CohortRow } from '../cohort.ts';
import type { SampleFacts } from '../guard/admit.ts';
import type { Model } from '../model.ts';
import { groupRows, type LabelledRows } from '../rows.ts';
import { valuesBySample } from '../variables/cohort-values.ts';
import { joinSamePatients } from './same-patients.ts';
import { spectrumDigest } from './spectrum-digest.ts';

export type TestedRow = Pick<CohortRow, 'patient' | 'sample' | 'label'>;

interface ScreenedCohort<Result> {
  /** `row` is the sample's first, and `owner` its patient's number. */
  samples: { result: TestedRow & Result; row: number; owner: number }[];
  patients: number;
  /** False if the model was trained on some of these spectra. */
  isIndependent: boolean;
  warnings: string[];
}

/** Screens each sample of a cohort with a model as it stands. `rows` are the cohort's, numbered. */
export function screenCohort<Result>(
  model: Model,
  cohort: Cohort,
  rows: LabelledRows,
  screen: (replicates: Spectrum[], facts: SampleFacts) => Result,
  progress?: (fraction: number) => void,
): ScreenedCohort<Result> {
  if (cohort.unit !== model.unit)
    throw new Refusal(`The cohort is in ${cohort.unit}, and the model was trained on ${model.unit}.`);
  if (model.simulated && !cohort.simulated)
    throw new Refusal('A model trained on simulated data cannot be tested on real spectra.');
  const values = valuesBySample(cohort, model.fusion?.predictors ?? []);
  const { patients, warnings: joined } = joinSamePatients(cohort, rows);
  const digests = cohort.spectra.map((y, row) => {
    try {
      return spectrumDigest(resample({ x: cohort.axis, y }, model.axis, coversOnceAligned));
    } catch (error) {
      throw isRefusal(error) ? new Refusal(`${describeRow(cohort.rows[row])} cannot be used. ${error.message}`) : error;
    }
  });
  const samples = groupRows(rows.samples).map((members, index, all) => {
    const { patient, sample, label } = cohort.rows[members[0]];
    const result = screen(
      members.map((row) => ({ x: cohort.axis, y: cohort.spectra[row] })),
      { values: values[index] },
    );
    progress?.((index + 1) / all.length);
    return { result: { patient, sample, label, ...result }, row: members[0], owner: patients[members[0]] };
  });
  const trainedOn = new Set(model.trainingDigests);
  const known = new Set(cohort.rows.filter((_, row) => trainedOn.has(digests[row])).map(({ patient }) => patient));
  const overlap = `The model was trained on spectra of patient ${listSome([...known])}, so this is not an independent test.`;
  return {
    samples,
    patients: new Set(patients).size,
    isIndependent: known.size === 0,
    warnings: known.size > 0 ? [...joined, overlap] : joined,
  };
}
