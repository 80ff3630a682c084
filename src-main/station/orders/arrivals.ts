import { hash } from 'node:crypto';
import type { OrderSettings } from '../../../src-shared/api/orders.ts';
import { checkFileSize, MAX_SHEET_BYTES } from '../../../src-shared/formats/limits.ts';
import { listed } from '../../../src-shared/formats/refusals.ts';
import { accepted, previewed } from '../../../src-shared/formats/tables/preview.ts';
import { readOrderRows, requestsOf } from '../../../src-shared/formats/tables/worklist.ts';
import { readHeader, readMessage, type Segment, splitMessages } from '../../../src-shared/hl7/read-message.ts';
import { type OrderRules, readOrders, typeOf } from '../../../src-shared/hl7/read-orders.ts';
import { type Objection, objectionFrom, Rejection } from '../../../src-shared/hl7/rejection.ts';
import type { Predictor } from '../../../src-shared/learn/variables/predictors.ts';
import type { OrderRequest } from '../../../src-shared/order-request.ts';
import type { ReceivedMessage } from '../../store/received-messages.ts';
import type { FoundFile } from '../../watch/settling-files.ts';
import { toJsonSlices } from '../transactions/in-slices.ts';

export const MOST_MESSAGE_BYTES = 256 * 1024;

const BYTES_KEPT_OF_UNREAD = 4096;
const ORDERS_A_SLICE = 100;
const LONGEST_FIELD = 200;

/** A message or a sheet, read as far as that can be done without the database. */
export interface Arrival extends Pick<
  ReceivedMessage,
  'source' | 'sender' | 'controlId' | 'type' | 'summary' | 'sha256' | 'text'
> {
  /** Its `OrderRequest`s, as `toJsonSlices` gives them. */
  slices: string[];
  /** Why it could not be read. */
  objection: Objection | null;
}

export type ReadingRules = OrderRules & Pick<OrderSettings, 'encoding'>;

const ACTION_WORDS = { new: '', change: 'change ', cancel: 'cancel ' };

function withOrders(requests: OrderRequest[]): Pick<Arrival, 'slices' | 'summary' | 'objection'> {
  const words = requests.map(({ action, patient, facts }) =>
    `${ACTION_WORDS[action]}${facts?.number ?? ''}${patient && ` for ${patient}`}`.trim(),
  );
  return { slices: toJsonSlices(requests, ORDERS_A_SLICE), summary: listed([...new Set(words)], 3), objection: null };
}

const withObjection = (error: unknown): ReturnType<typeof withOrders> => ({
  slices: [],
  summary: '',
  objection: objectionFrom(error),
});

/** `isCut`: there was more than these bytes. On a connection, every request is in sequence. */
export function examineMessage(
  bytes: Uint8Array,
  source: string,
  rules: ReadingRules,
  isCut = false,
  isInSequence: (request: OrderRequest) => boolean = () => true,
): { header: Segment | null; arrival: Arrival } {
  let header: Segment | null = null;
  let text = new TextDecoder().decode(bytes.subarray(0, BYTES_KEPT_OF_UNREAD));
  let contents: ReturnType<typeof withOrders>;
  try {
    header = readHeader(bytes);
    if (isCut || bytes.length > MOST_MESSAGE_BYTES) {
      throw new Rejection(207, `The message is too large: the limit is ${MOST_MESSAGE_BYTES / 1024} KB.`);
    }
    const message = readMessage(bytes, rules.encoding);
    ({ header, text } = message);
    contents = withOrders(readOrders(message, rules).map((one) => ({ ...one, isInSequence: isInSequence(one) })));
  } catch (error) {
    contents = withObjection(error);
  }
  const [sender, controlId, type] = [header?.get(3), header?.get(10), header && typeOf(header)].map(
    (field) => field?.slice(0, LONGEST_FIELD) ?? '',
  );
  return { header, arrival: { source, sender, controlId, type, text, sha256: hash('sha256', text), ...contents } };
}

async function examineSheet({ path, bytes, size }: FoundFile, predictors: Predictor[]): Promise<Arrival> {
  const sheet = {
    source: path,
    sender: '',
    controlId: '',
    type: 'Sheet',
    text: '',
    sha256: hash('sha256', bytes ?? path),
  };
  try {
    checkFileSize(size, MAX_SHEET_BYTES);
    const rows = accepted(await previewed({}, (pass) => readOrderRows(bytes ?? new Uint8Array(), pass, predictors)));
    return { ...sheet, ...withOrders(rows.flatMap(requestsOf)) };
  } catch (error) {
    const { message, condition } = objectionFrom(error);
    return {
      ...sheet,
      ...withObjection(new Rejection(condition, `Neither HL7 nor a worklist that can be read. ${message}`)),
    };
  }
}

/** What a file holds says what it is, whatever it is called. */
export async function* examineFile(
  file: FoundFile,
  rules: ReadingRules,
  predictors: Predictor[],
): AsyncGenerator<Arrival> {
  const { path, bytes } = file;
  const messages = bytes && bytes.length <= MAX_SHEET_BYTES ? splitMessages(bytes) : null;
  // Files come in no sure order, but the messages of one file do.
  const cancelled = new Set<string | undefined>();
  const followsCancelling = ({ action, facts }: OrderRequest): boolean =>
    (action === 'cancel' ? cancelled.add(facts?.number) : cancelled).has(facts?.number);
  if (messages)
    for (const message of messages) yield examineMessage(message, path, rules, false, followsCancelling).arrival;
  // An empty file is one that has yet to be written.
  else if (file.size > 0) yield await examineSheet(file, predictors);
}
