import { isSimulated } from '../../../src-shared/simulator/marking.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { ensurePatient } from '../../store/patients.ts';
import { insertSample } from '../../store/samples.ts';
import type { Identity } from '../intake/decision.ts';

export function startSample(db: Database, actor: string, benchId: number, identity: Identity, time: number): number {
  const patientId = ensurePatient(db, identity.patient);
  const simulated = isSimulated(identity.patient) ? 1 : 0;
  const { id } = insertSample(db, { patientId, benchId, name: identity.sample, simulated }, time);
  appendAudit(db, actor, { action: 'sample.started', subject: `sample ${id}`, after: identity });
  return id;
}
