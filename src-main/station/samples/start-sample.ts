import { isSimulated } from '../../../src-shared/simulator/marking.ts';
import { appendAudit } from '../../store/audit.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { ensurePatient } from '../../store/patients.ts';
import { insertSample } from '../../store/samples.ts';
import type { Identity } from '../intake/decision.ts';
import { controlIdFor } from '../quality/reserved-ids.ts';

export function startSample(db: Database, actor: string, benchId: number, identity: Identity, time: number): number {
  const controlId = controlIdFor(db, actor, getBench(db, benchId).assayId, identity.patient);
  const patientId = ensurePatient(db, identity.patient, controlId !== null);
  const simulated = isSimulated(identity.patient) ? 1 : 0;
  const { id } = insertSample(db, { patientId, benchId, name: identity.sample, simulated, controlId }, time);
  appendAudit(db, actor, { action: 'sample.started', subject: `sample ${id}`, after: { ...identity, controlId } });
  return id;
}
