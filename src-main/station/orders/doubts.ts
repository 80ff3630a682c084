import { disagree } from '../../../src-shared/identifiers.ts';
import { isSameName, SEX_NAMES } from '../../../src-shared/order-facts.ts';
import type { Database } from '../../store/database.ts';
import { listedOrdersOfTube, type Order, type OrderContent, ordersOfPatient } from '../../store/orders.ts';
import { combinedDetails, findPatientRecord, mergedInto, type PatientDetails } from '../../store/patients.ts';

/** Each detail that both give, and give differently, as [what the order has, what is known]. */
export function differences(order: OrderContent, known: PatientDetails): [string, string][] {
  const { name, secondId, birthDate, facts } = order;
  const born = birthDate || facts.birthPeriod;
  const pairs: [string, string, isSame: boolean][] = [
    [name, known.name, isSameName(known.name, name, facts.personName)],
    [born, known.birthDate, known.birthDate.startsWith(born)],
    [secondId, known.secondId, !disagree(secondId, known.secondId)],
  ];
  return pairs.filter(([own, other, isSame]) => own && other && !isSame).map(([own, other]) => [own, other]);
}

const isTelling = (sex: string): boolean => sex === 'F' || sex === 'M';

function detailsDoubt(db: Database, order: OrderContent, others: Order[]): string | null {
  const record = findPatientRecord(db, order.patient);
  const found = differences(order, record ?? combinedDetails(others.filter(({ clearance }) => clearance === null)));
  const say = (side: 0 | 1): string => found.map((pair) => pair[side]).join(', ');
  if (found.length > 0) {
    return `The order gives ${order.patient} as ${say(0)}, but ${record ? 'the patient’s record' : 'an earlier order'} has ${say(1)}.`;
  }
  const [own, earlier] = [order.facts.sex, others.find(({ facts }) => isTelling(facts.sex))?.facts.sex];
  if (!own || !earlier || !isTelling(own) || own === earlier) return null;
  return `The order gives the sex of ${order.patient} as ${SEX_NAMES[own].toLowerCase()}, but an earlier order has ${SEX_NAMES[earlier].toLowerCase()}.`;
}

/** The tube was measured under an order that has since been cancelled or changed, and that named someone else. */
function tubeDoubt(db: Database, { patient, sample }: OrderContent, replaces: Order | undefined): string | null {
  const other = (sample === null ? [] : listedOrdersOfTube(db, sample)).find(
    (one) =>
      one.state.kind !== 'open' &&
      disagree(one.patient, patient) &&
      (one.standing === 'cancelled' || one.id === replaces?.id),
  );
  return other
    ? `The order gives ${sample} to ${patient}, but that tube was measured as ${other.patient}’s. If the order is right, reassign the scans.`
    : null;
}

/** Why a person must look at an order before anything is filed by it; null where nothing disagrees. */
export function doubtAbout(db: Database, order: OrderContent, replaces: Order | undefined): string | null {
  const keptAs = mergedInto(db, order.patient);
  if (keptAs !== null) return `The order names ${order.patient}, whose record was merged into ${keptAs}.`;
  // A sender that corrects an order's details does not contradict itself.
  const isItself = ({ id, facts }: Order): boolean =>
    id === replaces?.id || (facts.number !== '' && facts.number === order.facts.number);
  const others = ordersOfPatient(db, order.patient).filter((one) => one.standing === 'active' && !isItself(one));
  return detailsDoubt(db, order, others) ?? tubeDoubt(db, order, replaces);
}
