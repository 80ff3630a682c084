import { MEANINGS, type Signature } from '../../../src-shared/api/signatures.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getPatient } from '../../store/patients.ts';
import { type SampleRow, updateSample } from '../../store/samples.ts';
import { insertSignature, signatureDigest } from '../../store/signatures.ts';
import { issueReport } from '../reports/issue-report.ts';

type Act = Pick<Signature, 'decision' | 'comment' | 'controlOverride' | 'signer' | 'username'>;

function meaningOf(decision: Act['decision'], { signatureId, decision: earlier }: SampleRow): string {
  if (decision === 'rejected') return earlier === 'released' ? MEANINGS.withdrawal : MEANINGS.rejection;
  return signatureId === null ? MEANINGS.release : MEANINGS.amendment;
}

/** Every signature is made here, inside the change that releases or rejects its batch. */
export function sign(db: Database, actor: string, sample: SampleRow, act: Act): Signature {
  const { decision } = act;
  const { patient, name: patientName, secondId, birthDate } = getPatient(db, sample.patientId);
  const resultId = decision === 'released' ? sample.resultId : null;
  const signature = insertSignature(db, {
    ...act,
    sampleId: sample.id,
    resultId,
    amendsId: sample.signatureId,
    signedAt: Date.now(),
    meaning: meaningOf(decision, sample),
    patient,
    patientName,
    secondId,
    birthDate,
  });
  updateSample(db, sample.id, { decision, signatureId: signature.id, signedResultId: resultId, repeatReason: null });
  appendAudit(db, actor, {
    action: `sample.${decision}`,
    subject: `signature ${signature.id}`,
    before: { state: sample.reviewState },
    after: { ...signature, digest: signatureDigest(signature) },
    reason: act.controlOverride ?? (act.comment || undefined),
  });
  issueReport(db, actor, signature);
  return signature;
}
