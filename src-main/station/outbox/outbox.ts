import { dirname } from 'node:path';
import { Refusal } from '../../../src-shared/refusal.ts';
import { publishMessages, removeStaging, stageMessages } from '../../export/outbox-files.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  countMessages,
  getMessage,
  lastDeliveredFrom,
  laterMessages,
  listMessages,
  type MessageRow,
  messagesIn,
  messagesToSend,
  outboxSettings,
  setMessageState,
} from '../../store/messages.ts';
import { writeSettings } from '../../store/settings.ts';
import { errorCode } from '../../store/storage-fault.ts';
import { describeFault } from '../status/faults.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';
import { prepareOutputFolder } from '../settings/output-folders.ts';

const BATCH_MESSAGES = 100;
/** A share that has dropped may not answer at all. */
const PATIENCE_MS = 15_000;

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
  readonly #station: Station;
  #running = false;
  #closed = false;
  #hasTidied = false;

  constructor(station: Station) {
    this.#station = station;
  }

  wake(): void {
    if (this.#running || this.#closed) return;
    const { db, faults } = this.#station;
    const { folder } = outboxSettings(db);
    this.#running = true;
    const warn = (cause: string): void =>
      faults.set(
        'outbox',
        `Signed results cannot be put in the HL7 outbox, ${folder}. ${cause} Amide keeps them, and keeps trying.`,
      );
    const silence = setTimeout(warn, PATIENCE_MS, 'It does not answer.').unref();
    void this.#deliver()
      .then(
        () => faults.set('outbox', null),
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
    const { db } = this.#station;
    this.#tellOfWithheld();
    // The last run may have died between recording a delivery and removing its empty staging folder.
    const leftover = this.#hasTidied ? undefined : lastDeliveredFrom(db);
    this.#hasTidied = true;
    if (leftover) await removeStaging(leftover);
    while (!this.#closed) {
      const { folder } = outboxSettings(db);
      const staged = messagesIn(db, 'staged');
      if (staged.length > 0) {
        await this.#publish(staged, folder);
        continue;
      }
      const queued = folder ? messagesToSend(db, BATCH_MESSAGES) : [];
      if (queued.length === 0) return;
      const staging = await stageMessages(folder, queued);
      this.#station.change(() => queued.forEach(({ id }) => setMessageState(db, id, 'staged', staging)));
    }
  }

  async #publish(messages: MessageRow[], outbox: string): Promise<void> {
    const staging = messages[0].stagedIn ?? '';
    const isCertain = await publishMessages(staging, messages).catch((error) => {
      // An outbox that has since been given up must not block the new one for ever.
      if (dirname(staging) === outbox) throw error;
      return false;
    });
    this.#station.change(() => {
      for (const message of messages) {
        settleMessage(this.#station.db, STATION_ACTOR, message, isCertain ? 'delivered' : 'withheld');
      }
    });
    this.#tellOfWithheld();
    await removeStaging(staging);
  }

  #tellOfWithheld(): void {
    const message =
      'Amide cannot tell whether some HL7 messages were delivered, and any corrections to them wait. A manager should decide in Settings, under HL7.';
    this.#station.faults.set('withheld messages', countMessages(this.#station.db, 'withheld') > 0 ? message : null);
  }
}

/** A receiver keeps whatever came last, so what corrects a message is sent after it, or the message is not sent. */
function sendAgain({ db, actor }: Station, message: MessageRow, reason: string): void {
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

export const outboxHandlers = {
  'outbox.get': ({ db }) => ({ settings: outboxSettings(db), messages: listMessages(db) }),

  'outbox.configure': async (station, settings) => {
    const after = { ...settings, folder: await prepareOutputFolder(station, 'outbox', settings.folder) };
    station.change(() => {
      station.audit({ action: 'settings.saved', subject: 'outbox', before: outboxSettings(station.db), after });
      writeSettings(station.db, 'outbox', after);
    });
    station.outbox.wake();
  },

  'outbox.settle': (station, { ids, send, reason }) => {
    const { db } = station;
    station.change(() => {
      for (const message of ids.map((id) => getMessage(db, id))) {
        if (message.state !== 'withheld') throw new Refusal(`Message ${message.controlId} is not withheld.`);
        if (send) sendAgain(station, message, reason);
        else settleMessage(db, station.actor, message, 'delivered', reason);
      }
    });
    station.outbox.wake();
  },
} satisfies Partial<Handlers>;
