import { hash, randomBytes } from 'node:crypto';
import { MEANINGS, type Signature } from '../../../src-shared/api/signatures.ts';
import { resultMessage } from '../../export/hl7.ts';
import { conclusionOf, type ReportedSample } from '../../export/reported-sample.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { lastMessageOf, outboxSettings, queueMessage } from '../../store/messages.ts';
import { keepParticulars } from '../../store/reports.ts';
import { getSample } from '../../store/samples.ts';
import { getSignature } from '../../store/signatures.ts';
import { presentParticulars, signedReport } from './reported-samples.ts';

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

/** A receiver files a result under its patient's ID, so one that has moved to another ID is first withdrawn from the old. */
function queueMessages(db: Database, signature: Signature): object {
  const report = signedReport(db, signature);
  const last = lastMessageOf(db, signature.sampleId);
  if (!last || last.patient === signature.patient) return queue(db, report, signature, last?.orderNumber);
  const sent = getSignature(db, last.signatureId);
  if (sent.decision === 'rejected') return queue(db, report, signature);

  const comment = `The specimen is now filed under ID ${signature.patient}.`;
  const act = { decision: 'rejected', meaning: MEANINGS.withdrawal, comment, controlOverride: null } as const;
  const withdrawal = { ...signature, ...act };
  const standing = signedReport(db, sent);
  const earlier = { signature: sent, conclusion: conclusionOf(standing) };
  const withdrawn = { ...standing, result: null, finding: null, signature: withdrawal, earlier };
  return { withdrawal: queue(db, withdrawn, withdrawal, last.orderNumber), ...queue(db, report, signature) };
}

/** Fixes what the signed report says, and queues its message. Call it inside the change that signs, and then wake the outbox. */
export function issueReport(db: Database, actor: string, signature: Signature): void {
  const sample = getSample(db, signature.sampleId);
  const particulars = JSON.stringify(presentParticulars(db, sample, signature.resultId));
  keepParticulars(db, signature.id, particulars);
  const isSent = outboxSettings(db).folder !== '' && !sample.simulated && sample.controlId === null;
  appendAudit(db, actor, {
    action: 'report.issued',
    subject: `signature ${signature.id}`,
    after: { reportDigest: hash('sha256', particulars), ...(isSent && queueMessages(db, signature)) },
  });
}
