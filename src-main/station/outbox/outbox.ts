import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../src-shared/refusal.ts';
import { publishMessages, removeStaging, stageMessages } from '../../export/outbox-files.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  countMessages,
  countUnsent,
  forgetUnsentFirstReports,
  getMessage,
  lastDeliveredFrom,
  laterMessages,
  listMessages,
  type MessageRow,
  messagesIn,
  messagesToSend,
  outboxSettings,
  setMessageState,
  unsentSignatures,
} from '../../store/messages.ts';
import { writeSettings } from '../../store/settings.ts';
import { getSignature } from '../../store/signatures.ts';
import { errorCode } from '../../store/storage-fault.ts';
import type { Handlers } from '../calls/handler.ts';
import { prepareOutputFolder } from '../settings/output-folders.ts';
import { describeFault, type Faults } from '../status/faults.ts';
import type { Writer } from '../transactions/writer.ts';
import { queueMessages } from './queue-messages.ts';

const BATCH_MESSAGES = 100;
const BATCH_UNSENT = 20;
/** A share that has dropped may not answer at all. */
const WARN_AFTER_MS = 15_000;

export function settleMessage(
  db: Database,
  actor: string,
  message: MessageRow,
  state: MessageRow['state'],
  reason?: string,
): void {
  setMessageState(db, message.id, state, state === 'delivered' ? message.stagedIn : null);
  const [subject, after] = [`signature ${message.signatureId}`, { controlId: message.controlId }];
  appendAudit(db, actor, { action: `message.${state}`, subject, after, reason });
}

/**
 * Delivers each queued message once, wherever the process dies: its file is staged, the database records that, and
 * only then is it moved into the outbox. A staged message is never written again, only moved if it is still there.
 */
export class Outbox {
  readonly #db: Database;
  readonly #writer: Writer;
  readonly #faults: Faults;
  #running = false;
  #closed = false;
  #hasTidied = false;

  constructor(db: Database, writer: Writer, faults: Faults) {
    this.#db = db;
    this.#writer = writer;
    this.#faults = faults;
  }

  wake(): void {
    if (this.#running || this.#closed) return;
    const { folder } = outboxSettings(this.#db);
    this.#running = true;
    const warn = (cause: string): void =>
      this.#faults.set(
        'outbox',
        `Signed results cannot be put in the HL7 outbox, ${folder}. ${cause} Amide keeps them, and keeps trying.`,
      );
    const silence = setTimeout(warn, WARN_AFTER_MS, 'It does not answer.').unref();
    void this.#deliver()
      .then(
        () => this.#faults.set('outbox', null),
        (error) =>
          warn('syscall' in error ? `It cannot be reached or written to (${errorCode(error)}).` : describeFault(error)),
      )
      .finally(() => {
        clearTimeout(silence);
        this.#running = false;
      });
  }

  close(): void {
    this.#closed = true;
  }

  async #deliver(): Promise<void> {
    this.#tellOfWithheld();
    // The last run may have died between recording a delivery and removing its empty staging folder.
    const leftover = this.#hasTidied ? undefined : lastDeliveredFrom(this.#db);
    this.#hasTidied = true;
    if (leftover) await removeStaging(leftover);
    while (!this.#closed) {
      const { folder } = outboxSettings(this.#db);
      const staged = messagesIn(this.#db, 'staged');
      if (staged.length > 0) {
        await this.#publish(staged, folder);
        continue;
      }
      const queued = folder ? messagesToSend(this.#db, BATCH_MESSAGES) : [];
      if (queued.length === 0) {
        const unsent = folder ? unsentSignatures(this.#db, BATCH_UNSENT) : [];
        if (unsent.length === 0) return;
        this.#writer.change(() =>
          unsent.forEach((id) => queueMessages(this.#db, STATION_ACTOR, getSignature(this.#db, id))),
        );
        await setImmediate();
        continue;
      }
      const staging = await stageMessages(folder, queued);
      this.#writer.change(() => queued.forEach(({ id }) => setMessageState(this.#db, id, 'staged', staging)));
    }
  }

  async #publish(messages: MessageRow[], outbox: string): Promise<void> {
    const staging = messages[0].stagedIn ?? '';
    const isCertain = await publishMessages(staging, messages).catch((error) => {
      // An outbox that has since been given up must not block the new one for ever.
      if (dirname(staging) === outbox) throw error;
      return false;
    });
    this.#writer.change(() => {
      for (const message of messages) {
        settleMessage(this.#db, STATION_ACTOR, message, isCertain ? 'delivered' : 'withheld');
      }
    });
    this.#tellOfWithheld();
    await removeStaging(staging);
  }

  #tellOfWithheld(): void {
    const message =
      'Amide cannot tell whether some HL7 messages were delivered, and any corrections to them wait. A manager should decide in Settings, under HL7.';
    this.#faults.set('withheld messages', countMessages(this.#db, 'withheld') > 0 ? message : null);
  }
}

/** A receiver keeps whatever came last, so what corrects a message is sent after it, or the message is not sent. */
function sendAgain(db: Database, actor: string, message: MessageRow, reason: string): void {
  const later = laterMessages(db, message);
  const overtaking = later.find(({ state }) => state === 'delivered' || state === 'staged');
  if (overtaking) {
    throw new Refusal(
      `Message ${message.controlId} would undo ${overtaking.controlId}, which corrects it and has been sent. Mark it as delivered instead.`,
    );
  }
  for (const { id } of [message, ...later]) {
    const present = getMessage(db, id);
    if (present.state === 'withheld') settleMessage(db, actor, present, 'queued', reason);
  }
}

export const outboxHandlers = (
  db: Database,
  writer: Writer,
  outbox: Outbox,
  dataFolder: string,
): Handlers<'outbox.*'> => ({
  'outbox.get': () => ({ settings: outboxSettings(db), messages: listMessages(db), unsent: countUnsent(db) }),

  'outbox.configure': async ({ sendEarlier, ...settings }, { actor }) => {
    const after = { ...settings, folder: await prepareOutputFolder(db, dataFolder, 'outbox', settings.folder) };
    writer.change(() => {
      appendAudit(db, actor, { action: 'settings.saved', subject: 'outbox', before: outboxSettings(db), after });
      writeSettings(db, 'outbox', after);
      const results = sendEarlier || !after.folder ? 0 : forgetUnsentFirstReports(db);
      if (results > 0)
        appendAudit(db, actor, { action: 'message.passed-over', subject: 'station', after: { results } });
    });
    outbox.wake();
  },

  'outbox.settle': ({ ids, send, reason }, { actor }) => {
    writer.change(() => {
      for (const message of ids.map((id) => getMessage(db, id))) {
        if (message.state !== 'withheld') throw new Refusal(`Message ${message.controlId} is not withheld.`);
        if (send) sendAgain(db, actor, message, reason);
        else settleMessage(db, actor, message, 'delivered', reason);
      }
    });
    outbox.wake();
  },
});
