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

function where(columns: string[], problem: string, { text, problemsOnly }: MessageFilter): string {
  const matches = columns.map((column) => `instr(lower(${column}), lower(:text))`).join(' OR ');
  return `WHERE ${problemsOnly ? problem : 'true'} AND (${text ? matches : `:text = ''`})`;
}

export function listSent(db: Database, filter: MessageFilter): { total: number; messages: SentMessage[] } {
  const undelivered = `state IN ('queued', 'staged', 'sent', 'refused', 'withheld', 'set-aside')`;
  const found = `FROM messages ${where(['patient', 'placerNumber', 'controlId'], undelivered, filter)}`;
  const { text, offset } = filter;
  const isHolding = `state IN ('sent', 'refused', 'withheld')`;
  const firstOf = (condition: string): number[] =>
    db.column(`SELECT id ${found} AND ${condition} ORDER BY id DESC LIMIT :end`, { text, end: offset + MESSAGE_PAGE });
  const holding = firstOf(isHolding);
  const others = firstOf(`id NOT IN (SELECT id FROM messages WHERE ${isHolding})`);
  const rows = db.all<Row<SentMessage>>(
    `SELECT messages.id, controlId, ${DELIVERY}, tries, messages.patient, signedAt, patientId, sampleId,
      iif(${IS_SIGNATURES_OWN}, meaning, ?) AS meaning
    FROM json_each(?) page CROSS JOIN messages ON messages.id = page.value CROSS JOIN signatures ON signatures.id = signatureId
      CROSS JOIN samples ON samples.id = sampleId ORDER BY page.key`,
    MEANINGS.withdrawal,
    JSON.stringify([...holding, ...others].slice(offset, offset + MESSAGE_PAGE)),
  );
  const messages = rows.map((row) => ({ ...row, isInFolder: row.isInFolder === 1 }));
  return { total: db.count(`SELECT count(*) ${found}`, { text }), messages };
}

export function listReceived(
  db: Database,
  filter: MessageFilter,
): { total: number; messages: ReceivedMessageSummary[] } {
  const found = `FROM receivedMessages ${where(['summary', 'controlId', 'source'], `state IN ('partial', 'rejected')`, filter)}`;
  const { text, offset } = filter;
  return {
    total: db.count(`SELECT count(*) ${found}`, { text }),
    messages: db.all(
      `SELECT id, receivedAt, times, source, sender, controlId, type, state, error, summary ${found}
      ORDER BY receivedAt DESC, id DESC LIMIT ${MESSAGE_PAGE} OFFSET :offset`,
      { text, offset },
    ),
  };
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
