import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { measurementsOfSample } from '../../store/measurements.ts';
import { getOrder, type Order } from '../../store/orders.ts';
import { combinedDetails, DETAIL_FIELDS, findPatientRecord, setDetails } from '../../store/patients.ts';
import { samplesOfPatient } from '../../store/samples.ts';
import { noteNewDetails } from '../../store/tests.ts';
import { fillFromOrder } from '../clinical-values/enter-values.ts';
import { updateSample } from '../samples/sample-state.ts';
import { refreshOffers } from './offers.ts';

/** For the audit trail. */
export const reasonFrom = ({ facts }: Order): string =>
  facts.number ? `From order ${facts.number}.` : 'From a worklist.';

/** A report that was signed without these details says nothing wrong, and stands. */
function fillBlanks(db: Database, actor: string, order: Order): void {
  const known = findPatientRecord(db, order.patient);
  if (!known || DETAIL_FIELDS.every((field) => known[field] || !order[field])) return;
  const [before, after] = [combinedDetails([known]), combinedDetails([known, order])];
  setDetails(db, known.id, after);
  noteNewDetails(db, known.id);
  const reason = reasonFrom(order);
  appendAudit(db, actor, { action: 'patient.changed', subject: `patient ${known.id}`, before, after, reason });
}

/** Its tube may have been measured already, or its patient be under way. */
export function findSampleFor(db: Database, order: Order): void {
  const { state, patient, sampleKey } = order;
  const known = state.kind === 'open' && findPatientRecord(db, patient);
  for (const { id, nameKey } of known ? samplesOfPatient(db, known.id) : []) {
    const seeksOrder = sampleKey === '' && measurementsOfSample(db, id).some((one) => isOpen(one.state));
    if (seeksOrder || nameKey === sampleKey) updateSample(db, id, { seeksOrder });
  }
  refreshOffers(db, getOrder(db, order.id));
}

/** Call it once an order has come or changed. */
export function actOnOrder(db: Database, actor: string, order: Order): void {
  if (order.standing !== 'active') return refreshOffers(db, order);
  fillFromOrder(db, actor, order);
  findSampleFor(db, order);
  fillBlanks(db, actor, order);
}
