import { shuffler } from 'd3-array';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { sharedPath } from './shared-data.ts';

export const builtIn = (name) => BUILT_IN_RECIPES.find((recipe) => recipe.name === name);

export const sharedCohort = (name) => loadCohort(sharedPath('cohorts', name, 'spectra.csv'));

export function keepRows(cohort, test) {
  const kept = [...cohort.rows.keys()].filter((row) => test(cohort.rows[row], row));
  return { ...cohort, rows: kept.map((row) => cohort.rows[row]), spectra: kept.map((row) => cohort.spectra[row]) };
}

export function shuffledBetweenPatients(cohort, seed) {
  const labelOf = new Map(cohort.rows.map(({ patient, label }) => [patient, label]));
  const labels = shuffler(seededRandom(seed))([...labelOf.values()]);
  const dealt = new Map([...labelOf.keys()].map((patient, index) => [patient, labels[index]]));
  return { ...cohort, rows: cohort.rows.map((row) => ({ ...row, label: dealt.get(row.patient) })) };
}

/** A cohort from the rows of `bandRows`, with patients P0, P1... */
export function cohortOf({ axis, values, patients, labels }, classes = ['healthy', 'ill', 'worse']) {
  const rows = values.map((_, row) => ({
    patient: `P${patients[row]}`,
    sample: `P${patients[row]}`,
    replicate: String(row - patients.indexOf(patients[row]) + 1),
    label: classes[labels[row]],
    source: `row ${row + 2}`,
    extras: {},
  }));
  return { axis, spectra: values.map((y) => y.slice()), rows, unit: 'absorbance', simulated: false };
}

export function cohortTable({ axis, spectra, rows }, heading = 'label') {
  const lines = rows.map(({ patient, replicate, label }, row) => [patient, replicate, label, ...spectra[row]]);
  return [['patient', 'replicate', heading, ...axis], ...lines].join('\n');
}
