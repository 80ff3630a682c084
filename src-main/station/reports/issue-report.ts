import { hash } from 'node:crypto';
import type { Signature } from '../../../src-shared/api/signatures.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { keepParticulars } from '../../store/reports.ts';
import { getSignature } from '../../store/signatures.ts';
import { getTest } from '../../store/tests.ts';
import { presentParticulars, signedReport } from './reported-samples.ts';

/** Fixes what the signed report says. Call it inside the change that signs. */
export function issueReport(db: Database, actor: string, { id, testId, resultId, amendsId }: Signature): void {
  const present = presentParticulars(db, getTest(db, testId), resultId);
  // Withdrawing a simulated result is simulated too, even once its scans have gone elsewhere.
  const endsSimulated =
    resultId === null && amendsId !== null && signedReport(db, getSignature(db, amendsId)).simulated;
  const particulars = JSON.stringify({ ...present, simulated: present.simulated || endsSimulated });
  keepParticulars(db, id, particulars);
  const after = { reportDigest: hash('sha256', particulars) };
  appendAudit(db, actor, { action: 'report.issued', subject: `signature ${id}`, after });
}
