import { mode } from 'd3-array';
import { identifierKey } from '../../identifiers.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { checkOneLabelEach, describeRow, listSome, sampleKey, type Cohort, type CohortRow } from '../cohort.ts';
import { fitSteps, type Plan } from '../pipeline.ts';
import { isConstant } from '../preprocess/filter-step.ts';
import { rangeStep } from '../preprocess/range.ts';
import { bandsOf } from '../quantity/bands.ts';
import { classifierOf, type Recipe } from '../recipes/recipe.ts';
import { checkStepsSuit } from '../recipes/suitability.ts';
import { groupRows, indicesWhere, type LabelledRows } from '../rows.ts';
import { type StudyVariables, studyVariables } from '../variables/study-variables.ts';
import { FEWEST_PATIENTS, patientsPerClass } from './folds.ts';
import { joinSamePatients, type SamePatients } from './same-patients.ts';

/** A checked cohort as numbers. `rows` keeps the order of `cohort.rows`, on the wavenumbers that the recipe reads. */
export interface Study {
  cohort: Cohort;
  recipe: Recipe;
  /** For a quantity, the bands of value that stand in for classes. */
  classes: string[];
  rows: LabelledRows;
  /** The recipe without its leading range, which `rows` already reflects. */
  plan: Plan;
  usualReplicates: number;
  variables: StudyVariables;
  warnings: string[];
}

const MOST_CLASSES = 100;
/** With fewer, the held-out errors say too little of a 95% interval. */
const FEWEST_WITH_VALUES = 10;

function numberKeys(keys: string[]): Int32Array {
  const numbers = new Map([...new Set(keys)].map((key, number) => [key, number]));
  return Int32Array.from(keys, (key) => numbers.get(key) ?? 0);
}

/** The cohort's rows with their samples, patients and classes numbered. A quantity needs no `classes`. */
export function numberRows(cohort: Cohort, classes: string[] = []): LabelledRows {
  const { axis, spectra, rows } = cohort;
  checkOneLabelEach(rows);
  const samples = numberKeys(rows.map(sampleKey));
  const numbered = {
    axis,
    values: spectra,
    samples,
    patients: numberKeys(rows.map(({ patient }) => identifierKey(patient))),
  };
  if (!cohort.quantity) {
    const labels = Int32Array.from(rows, ({ label }) => classes.indexOf(label));
    return { ...numbered, labels, classCount: classes.length };
  }
  const quantities = Float64Array.from(rows, ({ label }) => Number(label));
  const { names, labels } = bandsOf(quantities, samples);
  return { ...numbered, labels, classCount: names.length, quantities };
}

/** The groups of patient IDs that validation will count as one patient each, and what its report will say of them. */
export function likelySamePatients(cohort: Cohort): SamePatients {
  return joinSamePatients(cohort, numberRows(cohort, [...new Set(cohort.rows.map(({ label }) => label))]));
}

function classesOf({ rows }: Cohort): string[] {
  const classes = [...new Set(rows.map(({ label }) => label))].sort();
  if (classes.length === 1)
    throw new Refusal(`The cohort has only one class, "${classes[0]}". A model needs at least two.`);
  if (classes.length > MOST_CLASSES) {
    throw new Refusal(
      `The label column has ${classes.length} different values, and at most ${MOST_CLASSES} classes can be learnt.`,
    );
  }
  return classes;
}

function checkSpectra({ axis, values }: LabelledRows, rows: CohortRow[]): void {
  values.forEach((spectrum, row) => {
    for (let point = 0; point < spectrum.length; point++) {
      if (Number.isFinite(spectrum[point])) continue;
      throw new Refusal(`${describeRow(rows[row])} has a value that is missing or not finite at ${axis[point]} cm-1.`);
    }
    if (isConstant(spectrum))
      throw new Refusal(`${describeRow(rows[row])} is constant from ${axis[0]} to ${axis.at(-1)} cm-1.`);
  });
}

function checkClassSizes(rows: LabelledRows, classes: string[], cohort: Cohort): void {
  patientsPerClass(rows).forEach((count, k) => {
    if (count >= FEWEST_PATIENTS) return;
    const ids = [...new Set(cohort.rows.filter(({ label }) => label === classes[k]).map(({ patient }) => patient))];
    const joined = ids.length > count ? ', counting those with identical spectra as one' : '';
    throw new Refusal(
      `Too few patients for the folds: class "${classes[k]}" has ${count}${joined} (${listSome(ids)}), and every class needs at least ${FEWEST_PATIENTS}.`,
    );
  });
}

function checkValues({ patients }: LabelledRows, { rows }: Cohort): void {
  const count = new Set(patients).size;
  if (count < FEWEST_WITH_VALUES)
    throw new Refusal(
      `Too few patients: the cohort has ${count}, and a quantity needs at least ${FEWEST_WITH_VALUES}.`,
    );
  // With fewer, some fold would be left with one value to learn from.
  const usual = mode(rows, ({ label }) => Number(label));
  const others = indicesWhere(rows.length, (row) => Number(rows[row].label) !== usual);
  if (new Set(others.map((row) => patients[row])).size >= FEWEST_PATIENTS) return;
  const which = others.length > 0 ? `all but ${listSome(others.map((row) => describeRow(rows[row])))}` : 'every sample';
  throw new Refusal(`The reference value is ${usual} for ${which}. At least ${FEWEST_PATIENTS} patients need another.`);
}

function checkTarget({ quantity }: Cohort, { name, classifier }: Recipe): void {
  if (Boolean(quantity) === Boolean(classifierOf(classifier).predictsQuantity)) return;
  const [its, cohorts] = quantity ? ['tells classes apart', 'reference values'] : ['predicts a quantity', 'classes'];
  throw new Refusal(`The recipe "${name}" ${its}, and this cohort has ${cohorts}. Choose another, such as auto.`);
}

export function openStudy(cohort: Cohort, recipe: Recipe): Study {
  const { steps, classifier } = recipe;
  if (cohort.rows.length === 0) throw new Refusal('The cohort has no spectra.');
  checkTarget(cohort, recipe);
  checkStepsSuit(steps, cohort.unit);
  const named = cohort.quantity ? [] : classesOf(cohort);
  const numbered = numberRows(cohort, named);
  const classes = numbered.quantities ? bandsOf(numbered.quantities, numbered.samples).names : named;
  const cropping = steps.at(0)?.type === rangeStep.type ? 1 : 0;
  const cropped = fitSteps(steps.slice(0, cropping), numbered, seededRandom(0)).rows;
  checkSpectra(cropped, cohort.rows);
  const { patients, warnings } = joinSamePatients(cohort, cropped);
  const rows = { ...cropped, patients };
  if (cohort.quantity) checkValues(rows, cohort);
  else checkClassSizes(rows, classes, cohort);
  return {
    cohort,
    recipe,
    classes,
    rows,
    plan: { steps: steps.slice(cropping), classifier },
    usualReplicates: mode(groupRows(rows.samples), (members) => members.length),
    variables: studyVariables(cohort),
    warnings,
  };
}
