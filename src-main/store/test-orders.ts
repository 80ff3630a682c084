import { isDeepStrictEqual } from 'node:util';
import { isSameName, nameInWords, NO_FACTS, type TestOrder } from '../../src-shared/order-facts.ts';
import type { Database } from './database.ts';
import { type Order, ordersOfSample } from './orders.ts';
import { getPatient } from './patients.ts';
import { getSample } from './samples.ts';
import type { Test } from './tests.ts';

type TestKey = Pick<Test, 'sampleId' | 'assayId'>;

/** Of the orders that a test's sample answers: a numbered one first, then one for this very assay, then the latest. */
export function orderRowOfTest(db: Database, { sampleId, assayId }: TestKey): Order | undefined {
  const weight = (order: Order): number => (order.numberKey ? 2 : 0) + (order.assayId === null ? 0 : 1);
  return ordersOfSample(db, sampleId)
    .filter((order) => order.standing === 'active' && (order.assayId ?? assayId) === assayId)
    .sort((a, b) => weight(b) - weight(a) || b.id - a.id)
    .at(0);
}

/** The parts of the name are given only while they still spell the name in the patient's record. */
export function orderOfTest(db: Database, test: TestKey): TestOrder | undefined {
  const order = orderRowOfTest(db, test);
  if (!order || isDeepStrictEqual(order.facts, NO_FACTS)) return undefined;
  const sample = getSample(db, test.sampleId);
  const { personName } = order.facts;
  const isOwn = personName && isSameName(getPatient(db, sample.patientId).name, nameInWords(personName), personName);
  return { ...order.facts, personName: isOwn ? personName : null, tube: order.sample ?? sample.name };
}
