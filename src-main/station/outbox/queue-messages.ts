import { hash, randomBytes } from 'node:crypto';
import { MEANINGS, type Signature } from '../../../src-shared/api/signatures.ts';
import { resultMessage } from '../../export/hl7.ts';
import { conclusionOf, type ReportedSample } from '../../export/reported-sample.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { lastMessageOf, markUnsent, outboxSettings, queueMessage } from '../../store/messages.ts';
import { getSignature } from '../../store/signatures.ts';
import { signedReport } from '../reports/reported-samples.ts';

/** With no order number, it begins an order. Answers what the audit trail keeps of it. */
function queue(
  db: Database,
  report: ReportedSample,
  signature: Signature,
  earlierOrder?: string,
): { controlId: string; messageDigest: string } {
  // Random, since after a restore the numbers of rows are given out a second time. MSH-10 holds 20 characters.
  const controlId = randomBytes(10).toString('hex').toUpperCase();
  const orderNumber = earlierOrder ?? controlId;
  const envelope = { ...outboxSettings(db), controlId, orderNumber, beginsOrder: earlierOrder === undefined };
  const text = resultMessage(report, signature, envelope);
  queueMessage(db, { signatureId: signature.id, controlId, orderNumber, patient: report.patient, text });
  return { controlId, messageDigest: hash('sha256', text) };
}

function withdraw(db: Database, sent: Signature, by: Signature, orderNumber: string, comment: string): object {
  const act = {
    decision: 'rejected',
    kind: 'withdrawal',
    meaning: MEANINGS.withdrawal,
    controlOverride: null,
  } as const;
  const withdrawal = { ...by, ...act, comment };
  const report = signedReport(db, sent);
  const earlier = { signature: sent, conclusion: conclusionOf(report) };
  return queue(db, { ...report, result: null, finding: null, signature: withdrawal, earlier }, withdrawal, orderNumber);
}

/** What brings the receiver into step with this signature, whichever earlier ones it has heard of. */
function queueWhatIsDue(db: Database, signature: Signature): object | null {
  const report = signedReport(db, signature);
  const last = lastMessageOf(db, signature.testId);
  if (!last) return report.simulated ? null : queue(db, report, signature);
  const sent = getSignature(db, last.signatureId);
  const holdsResult = sent.decision === 'released' && !signedReport(db, sent).simulated;
  if (report.simulated) {
    const comment = 'The specimen has no result.';
    return holdsResult ? { withdrawal: withdraw(db, sent, signature, last.orderNumber, comment) } : null;
  }
  // A receiver files a result under its patient's ID, so one that has moved to another ID is first withdrawn from the old.
  if (last.patient !== signature.patient) {
    const comment = `The specimen is now filed under ID ${signature.patient}.`;
    const withdrawal = holdsResult ? withdraw(db, sent, signature, last.orderNumber, comment) : undefined;
    return { withdrawal, ...queue(db, report, signature) };
  }
  // The signature that withdrew its result was never sent.
  if (holdsResult && signature.kind === 'rejection')
    return withdraw(db, sent, signature, last.orderNumber, signature.comment);
  return queue(db, report, signature, last.orderNumber);
}

/** `signature` is its test's latest. With no outbox it is kept for later. Wake the outbox afterwards. */
export function queueMessages(db: Database, actor: string, signature: Signature): void {
  const hasOutbox = outboxSettings(db).folder !== '';
  markUnsent(db, signature.testId, !hasOutbox);
  const after = hasOutbox && queueWhatIsDue(db, signature);
  if (after) appendAudit(db, actor, { action: 'message.made', subject: `signature ${signature.id}`, after });
}
