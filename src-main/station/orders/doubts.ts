import { disagree } from '../../../src-shared/identifiers.ts';
import { isSigned } from '../../../src-shared/lifecycle/test.ts';
import { isSameName, SEX_NAMES } from '../../../src-shared/order-facts.ts';
import type { Database } from '../../store/database.ts';
import { listedOrdersOfTube, type Order, type OrderContent, ordersOfPatient } from '../../store/orders.ts';
import { combinedDetails, findPatientRecord, mergedInto, type PatientDetails } from '../../store/patients.ts';
import { identityOfSample, latestSamplesNamed } from '../../store/samples.ts';
import { orderRowOfTest } from '../../store/test-orders.ts';
import { testsOfSample } from '../../store/tests.ts';

const MOST_NAMESAKES = 10;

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

/** Those whose orders for this tube have been cancelled, or are being changed, since it was measured. */
function formerOwners(db: Database, tube: string, replaces: Order | undefined): string[] {
  return listedOrdersOfTube(db, tube)
    .filter(({ id, state, standing }) => state.kind !== 'open' && (standing === 'cancelled' || id === replaces?.id))
    .map(({ patient }) => patient);
}

/** Those under whom this tube waits to be signed, though no order says that it is theirs. */
function unconfirmedOwners(db: Database, tube: string): string[] {
  return latestSamplesNamed(db, tube, MOST_NAMESAKES)
    .filter(({ id, isListed }) => {
      const tests = isListed ? testsOfSample(db, id) : [];
      return tests.some(({ review }) => !isSigned(review)) && !tests.some((test) => orderRowOfTest(db, test));
    })
    .map(({ id }) => identityOfSample(db, id).patient);
}

/** The tube has been measured as someone else's, and nothing bears that out any more. */
export function tubeDoubt(db: Database, { patient, sample, facts }: OrderContent, replaces?: Order): string | null {
  if (sample === null) return null;
  const owners = [...formerOwners(db, sample, replaces), ...(facts.number ? unconfirmedOwners(db, sample) : [])];
  const other = owners.find((owner) => disagree(owner, patient));
  return other
    ? `The order gives ${sample} to ${patient}, but that tube was measured as ${other}’s. If the order is right, reassign the scans before you accept it.`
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
