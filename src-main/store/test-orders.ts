import { isDeepStrictEqual } from 'node:util';
import type { OrderView } from '../../src-shared/api/orders.ts';
import { isSameName, nameInWords, NO_FACTS, type TestOrder } from '../../src-shared/order-facts.ts';
import { getAssay } from './assays.ts';
import { getBench } from './benches.ts';
import type { Database } from './database.ts';
import { type Order, ordersNumbered, ordersOfSample } from './orders.ts';
import { getPatient } from './patients.ts';
import { getSample } from './samples.ts';
import { type Test, testsOfSample } from './tests.ts';

type TestKey = Pick<Test, 'sampleId' | 'assayId'>;

/** Of the orders that a test's sample answers: a numbered one first, then one for this very assay, then the latest. */
export function orderRowOfTest(db: Database, { sampleId, assayId }: TestKey): Order | undefined {
  const weight = (order: Order): number => (order.numberKey ? 2 : 0) + (order.assayId === null ? 0 : 1);
  return ordersOfSample(db, sampleId)
    .filter((order) => order.standing === 'active' && (order.assayId ?? assayId) === assayId)
    .sort((a, b) => weight(b) - weight(a) || b.id - a.id)
    .at(0);
}

/** The number of the order that it answered until that was cancelled; null where there was none, or another has come. */
export function cancelledOrderOf(db: Database, test: TestKey): string | null {
  const cancelled = ordersOfSample(db, test.sampleId).find(
    ({ standing, numberKey, assayId }) =>
      standing === 'cancelled' && numberKey && (assayId ?? test.assayId) === test.assayId,
  );
  return cancelled && !orderRowOfTest(db, test) ? cancelled.facts.number : null;
}

/** The parts of the name are given only while they still spell the name in the patient's record. */
export function orderOfTest(db: Database, test: TestKey): TestOrder | undefined {
  const order = orderRowOfTest(db, test);
  if (!order || isDeepStrictEqual(order.facts, NO_FACTS)) return undefined;
  const sample = getSample(db, test.sampleId);
  const { personName, number, service } = order.facts;
  const isPanel =
    order.assayId === null
      ? testsOfSample(db, test.sampleId).length > 1
      : ordersNumbered(db, number).some(
          ({ assayId, patientKey, facts }) =>
            assayId !== order.assayId && patientKey === order.patientKey && facts.service.code === service.code,
        );
  const isOwn = personName && isSameName(getPatient(db, sample.patientId).name, nameInWords(personName), personName);
  return { ...order.facts, personName: isOwn ? personName : null, tube: order.sample ?? sample.name, isPanel };
}

/** The tests of a sample that an order asks for. The command line's samples and the station's never share a number. */
export function testsFor(db: Database, sampleId: number, { assayId, numberKey }: Order): Test[] {
  const tests = testsOfSample(db, sampleId);
  if (assayId !== null) return tests.filter((test) => test.assayId === assayId);
  return numberKey && getBench(db, tests[0].benchId).isCommandLine ? [] : tests;
}

/** The number that its latest signature was given under: empty for none, and null while it has no signature. */
export function signedOrderNumber(db: Database, { signatureId }: Test): string | null {
  if (signatureId === null) return null;
  // While it is being signed, its report has yet to be issued.
  const sql = `SELECT particulars ->> '$.order.number' FROM reports WHERE signatureId = ?`;
  return db.column<string | null>(sql, signatureId).at(0) ?? '';
}

/** Whether a result that was released under its number still stands. */
export function isReported(db: Database, order: Order): boolean {
  const tests = order.state.kind === 'open' || !order.numberKey ? [] : testsFor(db, order.state.sampleId, order);
  return tests.some((test) => test.decision.kind === 'released' && signedOrderNumber(db, test) === order.facts.number);
}

export function orderView(db: Database, order: Order): OrderView {
  const { id, patient, sample: tube, name, birthDate, assayId, standing, facts } = order;
  const assay = assayId === null ? null : getAssay(db, assayId).name;
  return { id, patient, tube, name, birthDate, assay, standing, facts };
}

/** Those that say more than whose the sample is. */
export function orderViewsOfSample(db: Database, sampleId: number): OrderView[] {
  return ordersOfSample(db, sampleId)
    .filter(({ facts }) => !isDeepStrictEqual(facts, NO_FACTS))
    .map((order) => orderView(db, order));
}
