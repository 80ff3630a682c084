import type { ReferenceRange } from '../../../src-shared/amounts.ts';
import { quantityOfAssay } from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';
import { resultInBrief } from '../../store/results.ts';
import { getTest } from '../../store/tests.ts';

/** A released test stays with the range that it was signed with, so that a later range amends it only if a manager asks. */
export function referenceRangeOf(db: Database, testId: number): ReferenceRange | undefined {
  const { assayId, decision } = getTest(db, testId);
  const signed = decision.kind === 'released' && decision.resultId !== null && resultInBrief(db, decision.resultId);
  return ((signed && signed.amount) || quantityOfAssay(db, assayId))?.referenceRange;
}
