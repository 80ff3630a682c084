import { isRefusal, Refusal } from '../refusal.ts';

/** From HL7's table 0357. */
export const ERROR_CONDITIONS = {
  100: 'Segment sequence error',
  101: 'Required field missing',
  102: 'Data type error',
  103: 'Table value not found',
  200: 'Unsupported message type',
  201: 'Unsupported event code',
  203: 'Unsupported version id',
  205: 'Duplicate key identifier',
  206: 'Application record locked',
  207: 'Application internal error',
} as const;

export type ErrorCondition = keyof typeof ERROR_CONDITIONS;

/** Why a message, or one order in it, is not taken. */
export class Rejection extends Refusal {
  readonly condition: ErrorCondition;

  constructor(condition: ErrorCondition, message: string) {
    super(message);
    this.condition = condition;
  }
}

/** A rejection as plain data. */
export type Objection = Pick<Rejection, 'condition' | 'message'>;

/** Anything but a refusal is thrown on. */
export function objectionFrom(error: unknown): Objection {
  if (!isRefusal(error)) throw error;
  return { condition: error instanceof Rejection ? error.condition : 102, message: error.message };
}
