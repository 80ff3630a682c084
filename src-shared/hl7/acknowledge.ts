import type { Segment } from './read-message.ts';
import { VERSIONS } from './read-orders.ts';
import { ERROR_CONDITIONS, type Objection } from './rejection.ts';
import { hl7Time, segment } from './write-segment.ts';

const LONGEST_TEXT = 80;
const LONGEST_USER_MESSAGE = 250;

/** The standard rejects for type, version or a failure of the receiver, and calls the rest errors. */
const REJECTED = [200, 201, 203, 207];

/** Any sender can read this, whatever its character set, and no escape lengthens it. */
const inAscii = (text: string): string =>
  text
    .replaceAll('’', "'")
    .replace(/[|^~\\&]/g, ' ')
    .replace(/[^ -~]/g, '?');

function codeFor(header: Segment | null, [first]: (Objection | undefined)[]): string {
  // In enhanced mode the sender waits for a commit acknowledgement.
  const mode = ['AL', 'SU', 'ER'].includes(header?.get(15) ?? '') ? 'C' : 'A';
  return mode + (!first ? 'A' : !header || REJECTED.includes(first.condition) ? 'R' : 'E');
}

function errorSegment({ condition, message }: Objection, version: string): string {
  const code = [String(condition), ERROR_CONDITIONS[condition], 'HL70357'];
  if (version < '2.5') return segment('ERR', { 1: ['', '', '', code] });
  return segment('ERR', { 3: code, 4: 'E', 8: inAscii(message).slice(0, LONGEST_USER_MESSAGE) });
}

/** The ACK of a message, in its own version. `header` is null where not even that could be read. `now` is ISO 8601. */
export function acknowledgement(
  header: Segment | null,
  objections: Objection[],
  controlId: string,
  now: string,
): string {
  const version = VERSIONS.find((one) => one === header?.get(12)) ?? '2.5.1';
  const echo = (field: number): string[] => header?.components(field, 3) ?? [];
  const errors = version < '2.5' ? objections.slice(0, 1) : objections;
  return [
    segment('MSH', {
      3: echo(5).some(Boolean) ? echo(5) : 'Amide',
      4: echo(6),
      5: echo(3),
      6: echo(4),
      7: hl7Time(now),
      9: ['ACK', header?.get(9, 2) ?? '', version === '2.3' ? '' : 'ACK'],
      10: controlId,
      11: header?.get(11) || 'P',
      12: version,
    }),
    segment('MSA', {
      1: codeFor(header, objections),
      2: header?.get(10) ?? '',
      3: inAscii(objections.at(0)?.message ?? '').slice(0, LONGEST_TEXT),
    }),
    ...errors.map((objection) => errorSegment(objection, version)),
  ].join('');
}
