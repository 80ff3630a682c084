import { type MessageState, type Settlement, SETTLEMENTS } from '../../../src-shared/api/messages.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  getMessage,
  laterMessages,
  markUnsent,
  mayHaveArrived,
  type MessageRow,
  messagesOfTest,
  noteOnMessage,
  sentInPlaceOf,
  setMessageState,
} from '../../store/messages.ts';
import { getSignature } from '../../store/signatures.ts';

export function settleMessage(
  db: Database,
  actor: string,
  message: MessageRow,
  state: MessageState,
  reason?: string,
): void {
  const { id, signatureId, controlId, stagedIn, answer, error, tries } = message;
  setMessageState(db, id, state, state === 'delivered' ? stagedIn : null);
  // One from a restored backup may have left after the backup was made.
  if (state === 'withheld') noteOnMessage(db, id, { tries: tries + 1 });
  const after = { controlId, answer: answer ?? undefined, error: error ?? undefined };
  appendAudit(db, actor, { action: `message.${state}`, subject: `signature ${signatureId}`, after, reason });
}

const overtaken = (message: MessageRow, by: MessageRow): Refusal =>
  new Refusal(
    `Message ${message.controlId} would undo ${by.controlId}, which has taken its place. It cannot be sent any more.`,
  );

/** A receiver keeps whatever came last, so what corrects a message is sent after it, or the message is not sent. */
function sendAgain(db: Database, actor: string, message: MessageRow, reason: string): void {
  const later = laterMessages(db, message);
  const overtaking = later.find((one) => one.state !== 'withheld' && mayHaveArrived(one)) ?? sentInPlaceOf(db, message);
  if (overtaking) throw overtaken(message, overtaking);
  for (const one of [message, ...later.filter(({ state }) => state === 'withheld')])
    settleMessage(db, actor, one, 'queued', reason);
}

/** The outbox then makes what is due for its test afresh, with the present settings. */
function remake(db: Database, actor: string, message: MessageRow, reason: string): void {
  const { testId } = getSignature(db, message.signatureId);
  const outdated = messagesOfTest(db, testId).filter(({ id }) => id >= message.id);
  const overtaking = outdated.find(({ state }) => !SETTLEMENTS[state].includes('remade'));
  if (overtaking) throw overtaken(message, overtaking);
  for (const one of outdated.filter(({ state }) => state !== 'set-aside'))
    settleMessage(db, actor, one, 'set-aside', reason);
  markUnsent(db, testId, true);
  const after = { controlId: message.controlId };
  appendAudit(db, actor, {
    action: 'message.to-be-remade',
    subject: `signature ${message.signatureId}`,
    after,
    reason,
  });
}

const IN_WORDS: Record<Settlement, string> = {
  queued: 'sent again',
  remade: 'made anew',
  delivered: 'marked as delivered',
  'set-aside': 'set aside',
};

/** A manager's decision. It is refused whole if any of the messages has moved on since it was shown. */
export function decideOnMessages(db: Database, actor: string, ids: number[], as: Settlement, reason: string): void {
  const messages = [...new Set(ids)].sort((a, b) => a - b).map((id) => getMessage(db, id));
  const settled = messages.find(({ state }) => !SETTLEMENTS[state].includes(as));
  if (settled)
    throw new Refusal(
      `Message ${settled.controlId} is ${settled.state.replace('-', ' ')}, and cannot be ${IN_WORDS[as]}.`,
    );
  for (const { id } of messages) {
    const message = getMessage(db, id);
    if (message.state === as) continue;
    if (as === 'queued') sendAgain(db, actor, message, reason);
    else if (as === 'remade') remake(db, actor, message, reason);
    else settleMessage(db, actor, message, as, reason);
  }
}
