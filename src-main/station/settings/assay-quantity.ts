import { type AssayQuantity, isSameQuantity, quantityInWords } from '../../../src-shared/amounts.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { hasBeenUsed, quantityOfAssay, unsignedAmountsOf, updateAssay } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import { isOfCommandLine } from '../../store/benches.ts';
import { clearTargets } from '../../store/control-targets.ts';
import type { Database } from '../../store/database.ts';
import { markDue } from '../../store/measurements.ts';
import { listModels } from '../../store/models.ts';

/** Results, controls and reference values are all in the assay's unit, so it is settled once anything rests on it. */
function checkCanChange(db: Database, assayId: number, present: AssayQuantity | null): void {
  // Each run of the command line brings its own models.
  if (isOfCommandLine(db, assayId)) return;
  const settled = `so it must go on reporting ${quantityInWords(present)}`;
  if (hasBeenUsed(db, assayId)) {
    throw new Refusal(`This assay has results or reference values, ${settled}. Add another assay instead.`);
  }
  if (listModels(db, assayId).some(({ state }) => state !== 'retired')) {
    throw new Refusal(`This assay has models, ${settled}. Retire them first, or add another assay.`);
  }
}

/** Null makes it a class. Results that nobody has signed are flagged again. Call it inside a change. */
export function saveAssayQuantity(db: Database, actor: string, assayId: number, quantity: AssayQuantity | null): void {
  const present = quantityOfAssay(db, assayId);
  if (JSON.stringify(present) === JSON.stringify(quantity)) return;
  if (!isSameQuantity(present, quantity)) {
    checkCanChange(db, assayId, present);
    clearTargets(db, assayId);
  }
  updateAssay(db, assayId, { quantity: quantity && JSON.stringify(quantity) });
  for (const measurementId of unsignedAmountsOf(db, assayId)) markDue(db, measurementId);
  const change = { before: { quantity: present }, after: { quantity } };
  appendAudit(db, actor, { action: 'assay.quantitySaved', subject: `assay ${assayId}`, ...change });
}
