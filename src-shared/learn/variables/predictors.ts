import { z } from 'zod';
import { inWords, quoted } from '../../formats/refusals.ts';
import { identifierKey } from '../../identifiers.ts';
import { referenceValue } from '../reference-values.ts';

const name = z.string();

/** A clinical variable that a model needs, and the values that it was trained on. */
export const predictorSchema = z.discriminatedUnion('kind', [
  z.object({ name, kind: z.literal('number'), range: z.tuple([z.number(), z.number()]) }),
  z.object({ name, kind: z.literal('category'), categories: z.array(z.string()).min(2) }),
]);

export type Predictor = z.infer<typeof predictorSchema>;

/** One sample's value of a clinical variable. Its name stands for any predictor that differs from it only in letter case. */
export interface ClinicalValue {
  name: string;
  value: string;
}

/** A number may lie this share of the trained range beyond its ends. */
const MARGIN = 0.25;

/** What spreadsheets and statistics programs write for no value. */
export const isMissing = (text: string): boolean => /^(|-+|–|\?|\.|#?n\/?a|nan|null|missing)$/i.test(text.trim());

/** Equal for "F" and "f", and for "1", "1.0" and "1,0". */
export function valueKey(text: string): string {
  const number = referenceValue(text);
  return Number.isNaN(number) ? identifierKey(text) : String(number);
}

export function valueNamed(values: ClinicalValue[], wanted: string): string | undefined {
  return values.find((each) => identifierKey(each.name) === identifierKey(wanted))?.value;
}

/** The value as the model spells it. Null if it is no number, or none of the categories. */
export function readValue(predictor: Predictor, text: string): string | null {
  if (predictor.kind === 'number') return Number.isNaN(referenceValue(text)) ? null : valueKey(text);
  return predictor.categories.find((category) => valueKey(category) === valueKey(text)) ?? null;
}

export const expectedOf = (predictor: Predictor): string =>
  predictor.kind === 'number' ? 'a number' : inWords(predictor.categories.map(quoted), 'or');

export function whyUnreadable(predictor: Predictor, text: string): string | null {
  if (readValue(predictor, text) !== null) return null;
  return `${predictor.name} must be ${expectedOf(predictor)}, and not ${quoted(text)}.`;
}

export function whyFarOutside(predictor: Predictor, text: string): string | null {
  if (predictor.kind === 'category') return null;
  const [low, high] = predictor.range;
  const margin = MARGIN * (high - low);
  const value = referenceValue(text);
  const isNewlyNegative = value < 0 && low >= 0;
  if (!(isNewlyNegative || value < low - margin || value > high + margin)) return null;
  return `${predictor.name} is ${value}, far outside the ${low} to ${high} that the model was trained on.`;
}

/** The values that a model would use, and its predictors that have none that it can read. */
export function matchValues(
  predictors: Predictor[],
  given: ClinicalValue[],
): { values: ClinicalValue[]; lacking: string[] } {
  const read = predictors.map((each) => ({
    name: each.name,
    value: readValue(each, valueNamed(given, each.name) ?? ''),
  }));
  return {
    values: read.filter((each): each is ClinicalValue => each.value !== null),
    lacking: read.filter(({ value }) => value === null).map((each) => each.name),
  };
}

export const valuesInWords = (values: ClinicalValue[]): string =>
  values.map((each) => `${each.name}: ${each.value}`).join('; ');
