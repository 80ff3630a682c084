import { isSameQuantity, quantityInWords } from '../../../src-shared/amounts.ts';
import type { CohortSummary } from '../../../src-shared/api/cohorts.ts';
import type { TableChoices } from '../../../src-shared/api/tables.ts';
import type { Quantity } from '../../../src-shared/quantity.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { quantityOfAssay } from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';

/** Without its reference range, which is no part of a cohort or a model. Undefined for a class. */
export function targetOf(db: Database, assayId: number): Quantity | undefined {
  const quantity = quantityOfAssay(db, assayId);
  return quantity ? { name: quantity.name, unit: quantity.unit } : undefined;
}

/** It is the assay that says whether a table's labels are classes or values, and in which unit. */
export function choicesFor(db: Database, assayId: number, choices: TableChoices): TableChoices {
  return { ...choices, quantity: targetOf(db, assayId) };
}

/** What an assay reports can be changed until it has a model, and a cohort from before that does not follow. */
export function checkCohortSuits(db: Database, { name, assayId, quantity }: CohortSummary): void {
  const [given, wanted] = [quantity ?? null, quantityOfAssay(db, assayId)];
  if (isSameQuantity(given, wanted)) return;
  throw new Refusal(
    `${name} gives ${quantityInWords(given)}, and this assay now reports ${quantityInWords(wanted)}. Import the cohort again.`,
  );
}
