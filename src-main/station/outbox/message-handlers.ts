import { sendsResults } from '../../../src-shared/api/messages.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { overlongIn } from '../../export/hl7-lengths.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { hasAnyMessage, listReceived, listSent, receivedText } from '../../store/message-log.ts';
import { countUnsent, forgetUnsentFirstReports, getMessage, outboxSettings } from '../../store/messages.ts';
import { writeSettings } from '../../store/settings.ts';
import type { Handlers } from '../calls/handler.ts';
import { prepareOutputFolder } from '../settings/output-folders.ts';
import type { Writer } from '../transactions/writer.ts';
import type { Outbox } from './outbox.ts';
import { decideOnMessages } from './settle-messages.ts';

/** A computer's name, or an address of either version. */
const HOST = /^([\w.-]+|[\da-f.]*(:[\da-f.]*){2,})$/i;

export const messageHandlers = (
  db: Database,
  writer: Writer,
  outbox: Outbox,
  dataFolder: string,
): Handlers<'outbox.*' | 'messages.*'> => ({
  'outbox.get': () => {
    const settings = outboxSettings(db);
    return { settings: sendsResults(settings) ? settings : { ...settings, route: 'off' }, unsent: countUnsent(db) };
  },

  'outbox.configure': async ({ sendEarlier, ...settings }, { actor }) => {
    const isByFolder = settings.route === 'folder';
    if (settings.route === 'mllp' && !HOST.test(settings.host))
      throw new Refusal('Give the laboratory system’s name or address alone, such as lis.example.org or 192.0.2.10.');
    const after = {
      ...settings,
      folder: await prepareOutputFolder(db, dataFolder, 'outbox', isByFolder ? settings.folder : ''),
    };
    writer.change(() => {
      appendAudit(db, actor, { action: 'settings.saved', subject: 'outbox', before: outboxSettings(db), after });
      writeSettings(db, 'outbox', after);
      const results = sendEarlier || !sendsResults(after) ? 0 : forgetUnsentFirstReports(db);
      if (results > 0)
        appendAudit(db, actor, { action: 'message.passed-over', subject: 'station', after: { results } });
    });
    outbox.startAfresh();
  },

  'messages.any': () => hasAnyMessage(db),

  'messages.sent': (filter) => listSent(db, filter),

  'messages.received': (filter) => listReceived(db, filter),

  'messages.text': ({ direction, id }) => {
    if (direction === 'received') return { text: receivedText(db, id), overlong: [] };
    const { text } = getMessage(db, id);
    return { text, overlong: overlongIn(text) };
  },

  'messages.settle': ({ ids, as, reason }, { actor }) => {
    writer.change(() => decideOnMessages(db, actor, ids, as, reason));
    outbox.startAfresh();
  },
});
