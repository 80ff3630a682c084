import { isDeepStrictEqual } from 'node:util';
import type { OrderRequest } from '../../../src-shared/order-request.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  getOrder,
  insertOrder,
  listedOrdersOfTube,
  type Order,
  type OrderContent,
  PUT_AWAY,
  setClearance,
  updateOrder,
} from '../../store/orders.ts';
import { noteChangeTo } from '../../store/tests.ts';
import { updateSample } from '../samples/sample-state.ts';
import { doubtAbout, tubeDoubt } from './doubts.ts';
import { actOnOrder } from './find-sample.ts';
import { advanceOrder } from './match-orders.ts';
import { isMovedBy, planOrder, type Source } from './plan-order.ts';

export type Placer = Source & { actor: string };

/** The trail keeps plain rows of a list with their import. */
function record(db: Database, { actor, origin }: Placer, action: string, after: Order): void {
  const { id, patient, sample, name, birthDate, assayId, facts, doubt, numberKey } = after;
  if (origin === 'import' && !numberKey) return;
  appendAudit(db, actor, {
    action,
    subject: `order ${id}`,
    after: { patient, sample, name, birthDate, assayId, ...facts },
    reason: doubt ?? undefined,
  });
}

function withDoubt(db: Database, { origin }: Placer, content: OrderContent, replaces?: Order): OrderContent {
  // A list that a person imports has been checked as a whole, before their eyes.
  const doubt = origin === 'import' ? null : doubtAbout(db, content, replaces);
  return doubt ? { ...content, standing: 'held', doubt } : content;
}

function add(db: Database, placer: Placer, content: OrderContent): void {
  const { origin, actor } = placer;
  // The command line's orders hold for its files, however old those are.
  const order = insertOrder(db, content, {
    origin,
    addedAt: origin === 'command-line' ? 0 : Date.now(),
    clearance: content.patient ? null : PUT_AWAY,
  });
  record(db, placer, content.standing === 'cancelled' ? 'order.cancelled' : 'order.received', order);
  actOnOrder(db, actor, order);
}

const personOf = ({ patient, name, secondId, birthDate, facts }: OrderContent): string[] => [
  patient,
  name,
  secondId,
  birthDate,
  facts.sex,
];

function afterChangeTo(db: Database, { state }: Order): void {
  if (state.kind === 'open') return;
  noteChangeTo(db, state.sampleId);
  updateSample(db, state.sampleId);
}

/** Once `row` no longer says whose its measured tube is, an order that gave it to someone else is in doubt too. */
function holdRivalsOf(db: Database, placer: Placer, { sample, state, numberKey }: Order): void {
  if (sample === null || state.kind === 'open' || !numberKey) return;
  for (const rival of listedOrdersOfTube(db, sample)) {
    const doubt = rival.numberKey && rival.standing === 'active' && rival.state.kind === 'open' && tubeDoubt(db, rival);
    if (!doubt) continue;
    const held = updateOrder(db, rival.id, { ...rival, standing: 'held', doubt });
    record(db, placer, 'order.changed', held);
    actOnOrder(db, placer.actor, held);
  }
}

function change(db: Database, placer: Placer, row: Order, content: OrderContent): void {
  const [isBack, isMoved] = [row.standing === 'cancelled', isMovedBy(row, content)];
  // What a person has been asked, or has answered, is not asked again.
  const isJudged = !isBack && !isMoved && isDeepStrictEqual(personOf(row), personOf(content));
  const judged = isJudged
    ? { ...content, standing: row.standing, doubt: row.doubt }
    : withDoubt(db, placer, content, row);
  const order = updateOrder(db, row.id, judged);
  const isChanged = !isDeepStrictEqual({ ...order, statedAt: null }, { ...row, statedAt: null });
  if (isChanged) record(db, placer, 'order.changed', order);
  if (isChanged || placer.origin === 'import') setClearance(db, row.id, null);
  if (row.state.kind !== 'open' && (isMoved || isBack)) {
    advanceOrder(db, placer.actor, order, { sampleId: row.state.sampleId, progress: 'none' });
  }
  if (isChanged && row.numberKey) afterChangeTo(db, row);
  actOnOrder(db, placer.actor, getOrder(db, order.id));
  if (isMoved) holdRivalsOf(db, placer, row);
}

function cancel(db: Database, placer: Placer, row: Order, statedAt: number | undefined): void {
  const order = updateOrder(db, row.id, {
    ...row,
    standing: 'cancelled',
    doubt: null,
    statedAt: statedAt ?? row.statedAt,
  });
  record(db, placer, 'order.cancelled', order);
  actOnOrder(db, placer.actor, order);
  afterChangeTo(db, row);
  holdRivalsOf(db, placer, row);
}

/** Takes a new, repeated, changed or cancelled order. Where it throws a `Rejection`, it has changed nothing. */
export function placeOrder(db: Database, placer: Placer, request: OrderRequest): void {
  const { added, changed, cancelled } = planOrder(db, placer, request);
  for (const row of cancelled) cancel(db, placer, row, request.statedAt);
  for (const { row, content } of changed) change(db, placer, getOrder(db, row.id), content);
  for (const content of added)
    add(db, placer, content.standing === 'active' ? withDoubt(db, placer, content) : content);
}
