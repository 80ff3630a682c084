import type { TableChoices } from '../../../src-shared/api/tables.ts';
import type { PickedStandard } from '../../../src-shared/api/transfer.ts';
import type { LoadedCohort } from '../../../src-shared/formats/cohorts/cohort-rows.ts';
import type { CohortFile } from '../../../src-shared/formats/cohorts/find-tables.ts';
import type { Previewed } from '../../../src-shared/formats/tables/preview.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { type Cohort, type CohortRow, sampleKey } from '../../../src-shared/learn/cohort.ts';
import { matchStandards } from '../../../src-shared/learn/transfer/match-standards.ts';
import { pickStandards, USUAL_STANDARDS } from '../../../src-shared/learn/transfer/pick-standards.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import type { Screened } from '../screening/screen-sample.ts';
import type { ScreeningJob } from '../screening/screening-job.ts';
import { cohortForAssay, cohortFromSamples } from './cohort-sources.ts';
import type { MeasuredSample } from './requests.ts';

const SPARES = 4;

/** What the tube says, without what a cohort adds to keep its samples apart. */
function tubeOf({ patient, sample }: Pick<CohortRow, 'patient' | 'sample'>): string | null {
  const tube = (sample.startsWith(`${patient}/`) ? sample.slice(patient.length + 1) : sample).replace(/ #\d+$/, '');
  return tube === patient ? null : tube;
}

export function standardsToMeasure(cohort: Cohort): PickedStandard[] {
  const labels = new Map(cohort.rows.map((row) => [sampleKey(row), row.label]));
  return pickStandards(cohort, USUAL_STANDARDS + SPARES).map((picked, place) => ({
    patient: picked.patient,
    sample: tubeOf(picked),
    label: labels.get(sampleKey(picked)) ?? '',
    isSpare: place >= USUAL_STANDARDS,
  }));
}

/** Under the name that it has in the cohort. A tube that the cohort does not know keeps its own, and so is refused. */
function namedAsInCohort({ rows }: Cohort, measured: MeasuredSample): MeasuredSample {
  const tube = tubeOf(measured);
  const own = rows.filter(({ patient }) => identifierKey(patient) === identifierKey(measured.patient));
  const same = own.find((row) => tube !== null && identifierKey(tubeOf(row) ?? '') === identifierKey(tube));
  const namesTubes = own.some((row) => tubeOf(row) !== null);
  return { ...measured, sample: same?.sample ?? ((namesTubes && tube) || measured.patient) };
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
  const unlabelled = samples.map((sample) => ({ ...namedAsInCohort(cohort, sample), label: '', extras: {} }));
  const standards = await cohortFromSamples(unlabelled, screen);
  matchStandards(cohort, { ...standards, simulated: false });
  return standards;
}
