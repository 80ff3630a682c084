import { group, shuffler } from 'd3-array';
import type { PreviewStage, StepEffect } from '../../../src-shared/api/training.ts';
import type { Cohort } from '../../../src-shared/learn/cohort.ts';
import { fitSteps } from '../../../src-shared/learn/pipeline.ts';
import { parseRecipe, type Spec, stepOf } from '../../../src-shared/learn/recipes/recipe.ts';
import { checkStepsSuit } from '../../../src-shared/learn/recipes/suitability.ts';
import { groupRows, type LabelledRows, takeRows } from '../../../src-shared/learn/rows.ts';
import { nameFault } from '../../../src-shared/learn/validation/session.ts';
import { numberRows } from '../../../src-shared/learn/validation/study.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { Refusal } from '../../../src-shared/refusal.ts';

/** Enough for the steps that learn, and few enough that the plot follows the typing. */
const FITTED_SPECTRA = 200;
const SHOWN_SPECTRA = 12;

/** Whole samples, with an even share for each class or band of values. */
function drawRows(rows: LabelledRows): number[] {
  const byClass = group(shuffler(seededRandom(1))(groupRows(rows.samples)), ([row]) => rows.labels[row]);
  return [...byClass.values()].flatMap((samples) => samples.flat().slice(0, Math.ceil(FITTED_SPECTRA / byClass.size)));
}

export function previewLastStep(cohort: Cohort, input: Spec[]): StepEffect {
  if (cohort.rows.length === 0) throw new Refusal('Every spectrum of this cohort is excluded.');
  const { steps } = parseRecipe({ name: 'preview', steps: input, classifier: { type: 'lda' } });
  checkStepsSuit(steps, cohort.unit);
  const all = numberRows(cohort, [...new Set(cohort.rows.map(({ label }) => label))].sort());
  const firstRows = groupRows(all.samples).map(([row]) => row);
  const random = seededRandom(1);

  function show({ axis, values, samples, labels }: LabelledRows, applied: Spec[]): PreviewStage {
    const byClass = group(groupRows(samples), ([row]) => labels[row]);
    const shown = [...byClass.values()].flatMap((own) => own.slice(0, Math.ceil(SHOWN_SPECTRA / byClass.size)));
    return {
      x: axis.slice(),
      features: applied.some((spec) => stepOf(spec).makesFeatures),
      spectra: shown.map(([row]) => {
        const { label, patient } = cohort.rows[firstRows[samples[row]]];
        return { label, patient, y: values[row].slice() };
      }),
    };
  }

  try {
    const before = fitSteps(steps.slice(0, -1), takeRows(all, drawRows(all)), random).rows;
    const after = fitSteps(steps.slice(-1), before, random).rows;
    const [step = null] = steps.slice(-1).map((spec) => stepOf(spec).title);
    return { step, before: show(before, steps.slice(0, -1)), after: show(after, steps) };
  } catch (error) {
    throw nameFault(error, { cohort }, all.samples);
  }
}
