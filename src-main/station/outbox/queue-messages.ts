import { hash, randomBytes } from 'node:crypto';
import { MEANINGS, type Signature } from '../../../src-shared/api/signatures.ts';
import { resultMessage } from '../../export/hl7.ts';
import { conclusionOf, type ReportedSample } from '../../export/reported-sample.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { takeLostOrder } from '../../store/lost-orders.ts';
import { firstOrderOf, lastMessageOf, markUnsent, outboxSettings, queueMessage } from '../../store/messages.ts';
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
  const specimenNumber = firstOrderOf(db, signature.sampleId, report.patient) ?? orderNumber;
  const envelope = {
    ...outboxSettings(db),
    controlId,
    orderNumber,
    specimenNumber,
    beginsOrder: earlierOrder === undefined,
  };
  const text = resultMessage(report, signature, envelope);
  queueMessage(db, { signatureId: signature.id, controlId, orderNumber, patient: report.patient, text });
  return { controlId, messageDigest: hash('sha256', text) };
}

/** The order that the receiver has for a test, with the result that stands there, if one does. */
interface SentOrder {
  orderNumber: string;
  patient: string;
  standing: ReportedSample | null;
}

function sentOrderOf(db: Database, { testId }: Signature, report: ReportedSample): SentOrder | undefined {
  const lost = takeLostOrder(db, testId);
  if (lost) {
    const owner = lost.patient === report.patient ? {} : { patientName: '', secondId: '', birthDate: '', sample: null };
    return { ...lost, standing: { ...report, ...owner, patient: lost.patient, earlier: null } };
  }
  const last = lastMessageOf(db, testId);
  if (!last) return undefined;
  const signature = getSignature(db, last.signatureId);
  const sent = signedReport(db, signature);
  const holdsResult = signature.decision === 'released' && !sent.simulated;
  return {
    ...last,
    standing: holdsResult ? { ...sent, earlier: { signature, conclusion: conclusionOf(sent) } } : null,
  };
}

function withdraw(db: Database, { standing, orderNumber }: SentOrder, by: Signature, comment: string): object | null {
  const act = {
    decision: 'rejected',
    kind: 'withdrawal',
    meaning: MEANINGS.withdrawal,
    controlOverride: null,
  } as const;
  const withdrawal = { ...by, ...act, comment };
  return (
    standing && queue(db, { ...standing, result: null, finding: null, signature: withdrawal }, withdrawal, orderNumber)
  );
}

/** What brings the receiver into step with this signature, whichever earlier ones it has heard of. */
function queueWhatIsDue(db: Database, signature: Signature): object | null {
  const report = signedReport(db, signature);
  const order = sentOrderOf(db, signature, report);
  if (!order) return report.simulated ? null : queue(db, report, signature);
  if (report.simulated) {
    const withdrawal = withdraw(db, order, signature, 'The specimen has no result.');
    return withdrawal && { withdrawal };
  }
  // A receiver files a result under its patient's ID, so one that has moved to another ID is first withdrawn from the old.
  if (order.patient !== signature.patient) {
    const withdrawal = withdraw(db, order, signature, `The specimen is now filed under ID ${signature.patient}.`);
    return { withdrawal: withdrawal ?? undefined, ...queue(db, report, signature) };
  }
  // The signature that withdrew its result was never sent, or the one that released it was lost.
  if (order.standing && signature.kind === 'rejection') return withdraw(db, order, signature, signature.comment);
  return queue(db, report, signature, order.orderNumber);
}

/** `signature` is its test's latest. With no outbox it is kept for later. Wake the outbox afterwards. */
export function queueMessages(db: Database, actor: string, signature: Signature): void {
  const hasOutbox = outboxSettings(db).folder !== '';
  markUnsent(db, signature.testId, !hasOutbox);
  const after = hasOutbox && queueWhatIsDue(db, signature);
  if (after) appendAudit(db, actor, { action: 'message.made', subject: `signature ${signature.id}`, after });
}
