import { readMessage, type Segment } from '../../src-shared/hl7/read-message.ts';
import { Refusal } from '../../src-shared/refusal.ts';

/**
 * HL7's table 0008. The standard has AR and CE stand for trouble at the receiver, such as a system that is down, so the
 * same message may be taken later. AE and CR are about the message itself.
 */
const VERDICTS = {
  AA: 'accepted',
  CA: 'accepted',
  AR: 'not-now',
  CE: 'not-now',
  AE: 'refused',
  CR: 'refused',
} as const;

const MOST_ERROR_CHARACTERS = 1000;

export interface Acknowledgement {
  code: keyof typeof VERDICTS;
  verdict: (typeof VERDICTS)[keyof typeof VERDICTS];
  /** Of the message that it answers. */
  controlId: string;
  /** Empty where the receiver says no more. */
  words: string;
}

/** Before v2.5, all of an error is in ERR-1. */
function wordsOf(error: Segment): string[] {
  const [name, , field] = error.components(error.get(2) ? 2 : 1, 3);
  const condition = error.get(3, 2) || error.get(3) || error.get(1, 4, 2) || error.get(1, 4);
  return [[field && `${name}-${field}`, condition].filter(Boolean).join(': '), error.get(8), error.get(7)];
}

export function readAcknowledgement(bytes: Uint8Array): Acknowledgement {
  const { segments } = readMessage(bytes);
  const answer = segments.find(({ name }) => name === 'MSA');
  const code = answer?.get(1).toUpperCase() ?? '';
  if (!answer || !Object.hasOwn(VERDICTS, code)) throw new Refusal('It has no acknowledgement code in MSA-1.');
  const said = [answer.get(3), answer.get(6, 2), ...segments.filter(({ name }) => name === 'ERR').flatMap(wordsOf)];
  // MSA-3 often has the beginning of what ERR says in full.
  const inFull = said.filter((one) => one && !said.some((other) => other !== one && other.startsWith(one)));
  return {
    code: code as Acknowledgement['code'],
    verdict: VERDICTS[code as Acknowledgement['code']],
    controlId: answer.get(2),
    words: [...new Set(inFull)].join('; ').slice(0, MOST_ERROR_CHARACTERS),
  };
}
