import { Refusal } from '../../refusal.ts';
import type { WorkingUnit } from '../../spectrum/spectrum.ts';
import { checkReferenceUnit } from '../preprocess/reference.ts';
import { type Spec, stepOf } from './recipe.ts';

/** What a step cannot see from its rows: the unit of the spectra, and what was done to them before it. */
export function checkStepsSuit(specs: Spec[], unit: WorkingUnit): void {
  specs.forEach((spec, place) => {
    const step = stepOf(spec);
    if (step.infraredOnly && unit !== 'absorbance') {
      throw new Refusal(`"${step.title}" is for infrared spectra, and the cohort's are in ${unit}.`);
    }
    const reference = step.referenceOf?.(step.settings.parse(spec));
    if (!reference) return;
    checkReferenceUnit(reference, unit);
    const altering = specs.slice(0, place).find((earlier) => !stepOf(earlier).keepsUnit);
    if (!altering) return;
    throw new Refusal(
      `Move "${step.title}" before "${stepOf(altering).title}": ${reference.file} can be subtracted only from spectra that are still as measured.`,
    );
  });
}
