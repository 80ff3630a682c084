import {
  type Delivery,
  MESSAGE_PAGE,
  type MessageFilter,
  type ReceivedMessageSummary,
  type SentMessage,
} from '../../src-shared/api/messages.ts';
import { MEANINGS } from '../../src-shared/api/signatures.ts';
import type { Database, Flag } from './database.ts';
import { IS_SIGNATURES_OWN } from './messages.ts';
import { orderRowOfTest } from './test-orders.ts';
import { getTest } from './tests.ts';

const DELIVERY = 'messages.state, changedAt, answer, error, placerNumber, stagedIn NOTNULL AS isInFolder';

type Row<Shown extends Delivery> = Omit<Shown, 'isInFolder'> & { isInFolder: Flag };

export function hasAnyMessage(db: Database): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM messages) OR EXISTS (SELECT 1 FROM receivedMessages)') === 1;
}

/** `from` is SQL from FROM on, with the parameter `:pattern`. */
interface Search {
  from: string;
  pattern: string;
}

function search(table: string, columns: string[], problem: string, { text, problemsOnly }: MessageFilter): Search {
  const matches = columns.map((column) => `${column} LIKE :pattern ESCAPE '!'`).join(' OR ');
  // On its own, the search can go through an index and not through every message's text.
  const found = text ? `id IN (SELECT id FROM ${table} WHERE ${matches})` : ':pattern NOTNULL';
  return {
    from: `FROM ${table} WHERE ${problemsOnly ? problem : 'true'} AND ${found}`,
    pattern: `%${text.replace(/[!%_]/g, '!$&')}%`,
  };
}

/** A short first page spares a second search. */
function totalOf(db: Database, { from, pattern }: Search, { offset }: MessageFilter, page: unknown[]): number {
  return offset === 0 && page.length < MESSAGE_PAGE ? page.length : db.count(`SELECT count(*) ${from}`, { pattern });
}

export function listSent(db: Database, filter: MessageFilter): { total: number; messages: SentMessage[] } {
  const undelivered = `state IN ('queued', 'staged', 'sent', 'refused', 'withheld', 'set-aside')`;
  const found = search('messages', ['patient', 'placerNumber', 'controlId'], undelivered, filter);
  const end = filter.offset + MESSAGE_PAGE;
  const firstOf = (condition: string): number[] =>
    db.column(`SELECT id ${found.from} AND ${condition} ORDER BY id DESC LIMIT :end`, { pattern: found.pattern, end });
  const ids = new Set([...firstOf(`state IN ('sent', 'refused', 'withheld')`), ...firstOf('true')]);
  const rows = db.all<Row<SentMessage>>(
    `SELECT messages.id, controlId, ${DELIVERY}, tries, messages.patient, signedAt, patientId, sampleId,
      iif(${IS_SIGNATURES_OWN}, meaning, ?) AS meaning
    FROM json_each(?) page CROSS JOIN messages ON messages.id = page.value CROSS JOIN signatures ON signatures.id = signatureId
      CROSS JOIN samples ON samples.id = sampleId ORDER BY page.key`,
    MEANINGS.withdrawal,
    JSON.stringify([...ids].slice(filter.offset, end)),
  );
  const messages = rows.map((row) => ({ ...row, isInFolder: row.isInFolder === 1 }));
  return { total: totalOf(db, found, filter, messages), messages };
}

export function listReceived(
  db: Database,
  filter: MessageFilter,
): { total: number; messages: ReceivedMessageSummary[] } {
  const found = search(
    'receivedMessages',
    ['summary', 'controlId', 'source'],
    `state IN ('partial', 'rejected')`,
    filter,
  );
  const messages = db.all<ReceivedMessageSummary>(
    `SELECT id, receivedAt, times, source, sender, controlId, type, state, error, summary ${found.from}
    ORDER BY receivedAt DESC, id DESC LIMIT ${MESSAGE_PAGE} OFFSET :offset`,
    { pattern: found.pattern, offset: filter.offset },
  );
  return { total: totalOf(db, found, filter, messages), messages };
}

export const receivedText = (db: Database, id: number): string => db.row('receivedMessages', id).text;

/** How far the test's latest signature has come. Null where the laboratory system neither has nor awaits anything. */
export function deliveryOfTest(db: Database, testId: number): Delivery | 'unsent' | null {
  const test = getTest(db, testId);
  const last = db.find<Row<Delivery> & { signatureId: number }>(
    `SELECT ${DELIVERY}, signatureId FROM signatures CROSS JOIN messages ON signatureId = signatures.id
    WHERE testId = ? ORDER BY messages.id DESC LIMIT 1`,
    testId,
  );
  if (last?.signatureId === test.signatureId) return { ...last, isInFolder: last.isInFolder === 1 };
  const isUnsent = db.count('SELECT count(*) FROM unsentTests WHERE testId = ?', testId) > 0;
  return isUnsent && (last || orderRowOfTest(db, test)?.origin === 'link') ? 'unsent' : null;
}
