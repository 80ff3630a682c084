import { extent, groups } from 'd3-array';
import { quoted } from '../../formats/refusals.ts';
import { findSpelling } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { type Cohort, type CohortRow, listSome, sampleKey } from '../cohort.ts';
import { isReferenceValue, referenceValue } from '../reference-values.ts';
import { type ClinicalValue, expectedOf, isMissing, type Predictor, readValue, valueKey } from './predictors.ts';
import { cellOf, namesWithRole, rolesOf } from './roles.ts';

const MOST_PREDICTORS = 20;
export const MOST_CATEGORIES = 12;

/** A sample's cell in one column, with the row that it stands in. The text is empty where it has none. */
export interface SampleCell {
  row: CohortRow;
  text: string;
}

const placeOf = ({ row }: SampleCell): string => `${row.source} (patient ${row.patient})`;
const withText = (cell: SampleCell): string => `${cell.row.source} (${quoted(cell.text)})`;

/** By sample, as a study numbers them. A value need stand beside only one of a sample's replicates. */
export function sampleCells({ rows }: Pick<Cohort, 'rows'>, name: string): SampleCell[] {
  return groups(rows, sampleKey).map(([, own]) => {
    const cells = own.map((row) => ({ row, text: cellOf(row, name) })).filter(({ text }) => !isMissing(text));
    const other = cells.find(({ text }) => valueKey(text) !== valueKey(cells[0].text));
    if (!other) return cells.at(0) ?? { row: own[0], text: '' };
    throw new Refusal(
      `One sample of patient ${other.row.patient} has two values for ${quoted(name)}, in ${withText(cells[0])} and ${withText(other)}.`,
    );
  });
}

/** Each in its first spelling. */
export const categoriesIn = (texts: string[]): string[] =>
  groups(texts, valueKey)
    .map(([key, [first]]) => (isReferenceValue(first) ? key : first))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

function completeCells(cohort: Pick<Cohort, 'rows'>, name: string): SampleCell[] {
  const cells = sampleCells(cohort, name);
  const empty = cells.filter(({ text }) => text === '');
  if (empty.length === 0) return cells;
  throw new Refusal(
    `The predictor ${quoted(name)} has no value in ${listSome(empty.map(placeOf))}. Add the values, or leave these samples out.`,
  );
}

/** A column of two numbers, such as 0 and 1, is a code: nothing lies between them. */
export function predictorOf(cohort: Pick<Cohort, 'rows'>, name: string): Predictor {
  const texts = completeCells(cohort, name).map(({ text }) => text);
  const categories = categoriesIn(texts);
  if (categories.length < 2) {
    throw new Refusal(
      `The predictor ${quoted(name)} is ${quoted(texts.at(0) ?? '')} for every sample, so it can tell nothing.`,
    );
  }
  const numbers = categories.filter(isReferenceValue).map(referenceValue);
  if (numbers.length > 2 && numbers.length >= categories.length / 2) {
    const [low = 0, high = 0] = extent(numbers);
    return { name, kind: 'number', range: [low, high] };
  }
  if (categories.length <= MOST_CATEGORIES) return { name, kind: 'category', categories };
  throw new Refusal(
    `The predictor ${quoted(name)} has ${categories.length} different values that are not numbers, and can have ${MOST_CATEGORIES} categories at most.`,
  );
}

export function columnValues(cohort: Pick<Cohort, 'rows'>, predictor: Predictor, name = predictor.name): string[] {
  const cells = completeCells(cohort, name);
  const unreadable = cells.filter(({ text }) => readValue(predictor, text) === null);
  if (unreadable.length === 0) return cells.map(({ text }) => readValue(predictor, text) ?? '');
  const limit = unreadable.some(({ text }) => /^[<>≤≥]/.test(text)) ? ' A limit does not say what the value was.' : '';
  throw new Refusal(
    `The predictor ${quoted(name)} must be ${expectedOf(predictor)}, but is not in ${listSome(unreadable.map(withText))}.${limit} Correct the values, or leave these samples out.`,
  );
}

/** Each sample's values of these predictors, by sample number. */
export function valuesBySample(cohort: Pick<Cohort, 'rows'>, predictors: Predictor[]): ClinicalValue[][] {
  const names = rolesOf(cohort).map(({ name }) => name);
  const columns = predictors.map((predictor) => {
    const name = findSpelling(names, predictor.name);
    if (name !== undefined) return columnValues(cohort, predictor, name);
    throw new Refusal(`The model needs ${quoted(predictor.name)} for each sample, and the cohort has no such column.`);
  });
  return [...new Set(cohort.rows.map(sampleKey))].map((_, sample) =>
    predictors.map(({ name }, column) => ({ name, value: columns[column][sample] })),
  );
}

export function predictorsOf(cohort: Cohort): Predictor[] {
  const names = namesWithRole(rolesOf(cohort), 'predictor');
  if (names.length <= MOST_PREDICTORS) return names.map((name) => predictorOf(cohort, name));
  throw new Refusal(`A model can have ${MOST_PREDICTORS} predictors at most, and ${names.length} are chosen.`);
}
