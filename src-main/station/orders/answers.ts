import { disagree } from '../../../src-shared/identifiers.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { measurementsOfSample } from '../../store/measurements.ts';
import { declineOffer, forgetDeclined, offersToSample } from '../../store/order-offers.ts';
import { getOrder, type Order, ordersOfSample, PUT_AWAY, setClearance, updateOrder } from '../../store/orders.ts';
import { combinedDetails, findPatientRecord, mergedInto } from '../../store/patients.ts';
import { retryWaitingFor } from '../../store/readings.ts';
import { getSample, identityOfSample, nameSample, samplesOfPatient, wasNamedLater } from '../../store/samples.ts';
import { scansOfMeasurement } from '../../store/scans.ts';
import { isReported, testsFor } from '../../store/test-orders.ts';
import { nextClearance } from '../../store/worklist.ts';
import type { Handlers } from '../calls/handler.ts';
import { reassign } from '../corrections/reassign.ts';
import type { Intake } from '../intake/intake.ts';
import { changeDetails } from '../review/patient-details.ts';
import { updateSample } from '../samples/sample-state.ts';
import { actOnOrder, reasonFrom } from './find-sample.ts';
import { advanceOrder, kindOf, progressOf } from './match-orders.ts';
import { refreshOffers } from './offers.ts';
import { orderQuestions, unsureOrders } from './questions.ts';

const STALE = 'This order has changed since it was shown, so nothing was done. Look at it again.';

/** The sample that they make takes the order, as any does whose tube an order names. */
function moveScans(db: Database, actor: string, sampleId: number, order: Order): void {
  const [patient, sample] = [order.patient, order.sample ?? undefined];
  const measured = measurementsOfSample(db, sampleId).filter(({ scanCount }) => scanCount > 0);
  for (const [place, { id }] of measured.entries()) {
    const ids = scansOfMeasurement(db, id).map((scan) => scan.id);
    reassign(db, actor, {
      ids,
      patient,
      sample,
      newPatient: true,
      as: place > 0 ? 'repeat' : undefined,
      reason: reasonFrom(order),
    });
  }
}

function giveTube(db: Database, actor: string, sampleId: number, order: Order): void {
  const { name, patientId } = getSample(db, sampleId);
  if (name !== null || order.sample === null) return;
  const isTaken = samplesOfPatient(db, patientId).some(
    ({ id, nameKey }) => nameKey === order.sampleKey && testsFor(db, id, order).length > 0,
  );
  if (isTaken)
    throw new Refusal(`${order.sample} is already another sample of this patient. Reassign the scans to it instead.`);
  nameSample(db, sampleId, order.sample);
  const change = { before: { sample: null }, after: { sample: order.sample }, reason: reasonFrom(order) };
  appendAudit(db, actor, { action: 'sample.named', subject: `sample ${sampleId}`, ...change });
}

/** A report names its order, so one that was released must be signed again. */
function outdateReportsOf(db: Database, sampleId: number, orders: Order[]): void {
  for (const { id } of orders.flatMap((order) => testsFor(db, sampleId, order))) {
    updateSample(db, sampleId, { testId: id, event: { type: 'details-corrected' } });
  }
  updateSample(db, sampleId);
}

/** These orders are all for one patient and tube. */
export function acceptOffer(db: Database, actor: string, orders: Order[], sampleId: number): void {
  if (disagree(identityOfSample(db, sampleId).patient, orders[0].patient))
    return moveScans(db, actor, sampleId, orders[0]);
  giveTube(db, actor, sampleId, orders[0]);
  const progress = progressOf(measurementsOfSample(db, sampleId));
  for (const order of orders) {
    for (const earlier of ordersOfSample(db, sampleId).filter(
      (one) => kindOf(one) === kindOf(order) && one.standing === 'active',
    )) {
      const wasReported = isReported(db, earlier);
      advanceOrder(db, actor, earlier, { sampleId, progress: 'none' });
      declineOffer(db, { orderId: earlier.id, sampleId });
      if (wasReported) setClearance(db, earlier.id, PUT_AWAY);
    }
    refreshOffers(db, advanceOrder(db, actor, order, { sampleId, progress }));
  }
  outdateReportsOf(db, sampleId, orders);
}

function askAgain(db: Database, actor: string, sampleId: number): void {
  const orders = unsureOrders(db, sampleId);
  for (const order of orders) advanceOrder(db, actor, order, { sampleId, progress: 'none' });
  forgetDeclined(db, sampleId);
  const [subject, { name }] = [`sample ${sampleId}`, getSample(db, sampleId)];
  if (wasNamedLater(db, sampleId)) {
    nameSample(db, sampleId, null);
    appendAudit(db, actor, { action: 'sample.named', subject, before: { sample: name }, after: { sample: null } });
  }
  appendAudit(db, actor, {
    action: 'sample.orders-questioned',
    subject,
    after: { orderIds: orders.map(({ id }) => id) },
  });
  outdateReportsOf(db, sampleId, orders);
}

function acceptHeld(db: Database, actor: string, held: Order, correctRecord: boolean): void {
  if (held.standing !== 'held' || held.clearance !== null) throw new Refusal(STALE);
  const patient = mergedInto(db, held.patient) ?? held.patient;
  const record = findPatientRecord(db, patient);
  if (record && correctRecord) changeDetails(db, actor, record.id, combinedDetails([held, record]), reasonFrom(held));
  const order = updateOrder(db, held.id, { ...held, patient, standing: 'active', doubt: null });
  const change = { before: { doubt: held.doubt }, after: { patient, correctRecord } };
  appendAudit(db, actor, { action: 'order.accepted', subject: `order ${held.id}`, ...change });
  actOnOrder(db, actor, order);
  retryWaitingFor(db, [held.patient, held.sample ?? '']);
}

export const orderHandlers = (
  db: Database,
  intake: Intake,
): Handlers<'orders.questions' | 'orders.answerOffer' | 'orders.askAgain' | 'orders.acceptHeld' | 'orders.remove'> => ({
  'orders.questions': () => orderQuestions(db),

  'orders.answerOffer': ({ orderIds, sampleId, isItsSample }, { actor }) =>
    intake.decideAfter(() => {
      const offered = offersToSample(db, sampleId).map(({ orderId }) => orderId);
      const orders = [...new Set(orderIds)].map((id) => getOrder(db, id));
      const isOfOneTube = orders.every(
        ({ patientKey, sampleKey }) => patientKey === orders[0].patientKey && sampleKey === orders[0].sampleKey,
      );
      if (!isOfOneTube || !orderIds.every((id) => offered.includes(id))) throw new Refusal(STALE);
      if (isItsSample) return acceptOffer(db, actor, orders, sampleId);
      for (const { id } of orders) {
        declineOffer(db, { orderId: id, sampleId });
        appendAudit(db, actor, { action: 'order.declined', subject: `order ${id}`, after: { notOfSample: sampleId } });
      }
    }),

  'orders.askAgain': ({ sampleId }, { actor }) => intake.decideAfter(() => askAgain(db, actor, sampleId)),

  'orders.acceptHeld': ({ orderIds, correctRecord }, { actor }) =>
    intake.decideAfter(() => {
      for (const id of new Set(orderIds)) acceptHeld(db, actor, getOrder(db, id), correctRecord);
    }),

  'orders.remove': ({ orderIds }, { actor }) =>
    intake.decideAfter(() => {
      const clearance = nextClearance(db);
      for (const { id, facts, patient, sample } of orderIds.map((one) => getOrder(db, one))) {
        retryWaitingFor(db, [patient, sample ?? '']);
        setClearance(db, id, clearance);
        appendAudit(db, actor, {
          action: 'order.removed',
          subject: `order ${id}`,
          after: { number: facts.number, clearance },
        });
      }
      return clearance;
    }),
});
