import type { TableChoices } from '../../../src-shared/api/tables.ts';
import type { PickedStandard } from '../../../src-shared/api/transfer.ts';
import type { LoadedCohort } from '../../../src-shared/formats/cohorts/cohort-rows.ts';
import type { CohortFile } from '../../../src-shared/formats/cohorts/find-tables.ts';
import type { Previewed } from '../../../src-shared/formats/tables/preview.ts';
import { type Cohort, sampleKey } from '../../../src-shared/learn/cohort.ts';
import { matchStandards } from '../../../src-shared/learn/transfer/match-standards.ts';
import { pickStandards, USUAL_STANDARDS } from '../../../src-shared/learn/transfer/pick-standards.ts';
import { transferIds, tubeOf } from '../../../src-shared/learn/transfer/standard-ids.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import type { Screened } from '../screening/screen-sample.ts';
import type { ScreeningJob } from '../screening/screening-job.ts';
import { cohortForAssay, cohortFromSamples } from './cohort-sources.ts';
import type { MeasuredSample } from './requests.ts';

const SPARES = 4;

export function standardsToMeasure(cohort: Cohort): PickedStandard[] {
  const ids = transferIds(cohort.rows);
  const labels = new Map(cohort.rows.map((row) => [sampleKey(row), row.label]));
  return pickStandards(cohort, USUAL_STANDARDS + SPARES).map((picked, place) => ({
    id: ids.get(sampleKey(picked)) ?? '',
    patient: picked.patient,
    sample: tubeOf(picked),
    label: labels.get(sampleKey(picked)) ?? '',
    isSpare: place >= USUAL_STANDARDS,
  }));
}

/** These two refuse standards that the cohort does not know, and too few, before anything is stored. */
export function standardsFromFiles(
  cohort: Cohort,
  files: CohortFile[],
  protocol: Protocol,
  choices: TableChoices,
): Promise<Previewed<LoadedCohort>> {
  const check = (standards: Cohort): void => void matchStandards(cohort, standards);
  return cohortForAssay(files, protocol, { ...choices, unlabelled: true }, check);
}

export async function standardsFromSamples(
  cohort: Cohort,
  samples: MeasuredSample[],
  screen: (job: ScreeningJob) => Promise<Screened>,
): Promise<Omit<LoadedCohort, 'simulated'>> {
  const unlabelled = samples.map((sample) => ({ ...sample, sample: sample.patient, label: '', extras: {} }));
  const standards = await cohortFromSamples(unlabelled, screen);
  matchStandards(cohort, { ...standards, simulated: false });
  return standards;
}
