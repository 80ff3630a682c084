import type { OutboxSettings } from '../../src-shared/api/messages.ts';
import { readMessage } from '../../src-shared/hl7/read-message.ts';
import type { Field } from '../../src-shared/hl7/write-segment.ts';
import { isMadeUpCode } from '../../src-shared/made-up-code.ts';
import type { ReportedSample } from './reported-sample.ts';
import { shortened } from './hl7-lengths.ts';

/** What a receiver matches a result by, each as the components of its field. A correction repeats them all. */
export interface References {
  patientId: Field;
  placer: string[];
  filler: string[];
  ordered: string[];
  observed: string[];
}

/** With this many digits, Amide's order number and its namespace fill the 22 characters of OBR-3. */
export const ORDER_NUMBER_DIGITS = 16;

export const ownFillerNumber = (orderNumber: string): string[] => [orderNumber, 'AMIDE'];

/** A coded field holds 250 characters, of which a code and its system may take 20 each. */
export const coded = (code: string, text: string, system: string): string[] => [code, shortened(text, 199), system];

/** Those of a result that the receiver has not heard of. */
export function newReferences(
  { patient, sample, test, order }: ReportedSample,
  orderNumber: string,
  { fillerNumber }: Pick<OutboxSettings, 'fillerNumber'>,
): References {
  const own = coded(test.code, test.name, test.codeSystem);
  const ordered = order?.service.code ? coded(order.service.code, order.service.text, order.service.system) : own;
  const { id, authority = [], type } = order?.patientId ?? {};
  const tube = order?.tube ?? sample;
  const chosen = fillerNumber === 'tube' && tube ? [tube] : ownFillerNumber(orderNumber);
  return {
    patientId: [id || patient, '', '', authority, type || 'PI'],
    placer: order?.number ? [order.number, ...order.namespace] : [],
    filler: order?.filler.at(0) ? order.filler : chosen,
    ordered,
    // The receiver knows the code that it ordered, and not one that Amide has made up.
    observed: isMadeUpCode(test.code) && !order?.isPanel ? ordered : own,
  };
}

/** Those of a message that any version of Amide has made. */
export function referencesIn(message: string): References {
  const { segments } = readMessage(Buffer.from(message));
  const read = (name: string, field: number, count: number): string[] =>
    segments.find((segment) => segment.name === name)?.components(field, count) ?? [];
  const pid = segments.find(({ name }) => name === 'PID');
  return {
    patientId: read('PID', 3, 5).map((_, place) => pid?.subcomponents(3, place + 1, 3) ?? []),
    placer: read('OBR', 2, 4),
    filler: read('OBR', 3, 4),
    ordered: read('OBR', 4, 3),
    observed: read('OBX', 3, 3),
  };
}
