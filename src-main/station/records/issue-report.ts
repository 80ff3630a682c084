import { hash, randomBytes } from 'node:crypto';
import type { Signature } from '../../../src-shared/api/signatures.ts';
import { resultMessage } from '../../export/hl7.ts';
import type { Database } from '../../store/database.ts';
import { firstControlId, outboxSettings, queueMessage } from '../../store/messages.ts';
import { keepParticulars } from '../../store/reports.ts';
import { getSample } from '../../store/samples.ts';
import type { Station } from '../station.ts';
import { presentParticulars, signedReport } from './reported-samples.ts';

function queueResultMessage(db: Database, signature: Signature): { controlId: string; messageDigest: string } {
  // Random, since after a restore the numbers of rows are given out a second time. MSH-10 holds 20 characters.
  const controlId = randomBytes(10).toString('hex').toUpperCase();
  const orderNumber = firstControlId(db, signature.sampleId) ?? controlId;
  const text = resultMessage(signedReport(db, signature), signature, { ...outboxSettings(db), controlId, orderNumber });
  queueMessage(db, { signatureId: signature.id, controlId, text });
  return { controlId, messageDigest: hash('sha256', text) };
}

/** Fixes what the signed report says, and queues its message. Call it inside the change that signs. */
export function issueReport(station: Station, signature: Signature): void {
  const { db } = station;
  const sample = getSample(db, signature.sampleId);
  const particulars = JSON.stringify(presentParticulars(db, sample, signature.resultId));
  keepParticulars(db, signature.id, particulars);
  const isSent = outboxSettings(db).folder !== '' && !sample.simulated && sample.controlId === null;
  station.audit({
    action: 'report.issued',
    subject: `signature ${signature.id}`,
    after: { reportDigest: hash('sha256', particulars), ...(isSent && queueResultMessage(db, signature)) },
  });
  if (isSent) queueMicrotask(() => station.outbox.wake());
}
