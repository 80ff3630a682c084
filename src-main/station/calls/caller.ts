import type { Person } from '../../../src-shared/api/accounts.ts';
import type { UserRow } from '../../store/users.ts';

/** The actor of a call from a locked seat. */
export const NOBODY = 'Nobody signed in';

export const actorOf = ({ name, username }: Person): string => `${name} (${username})`;

/** Who is signed in on one connection. */
export interface Session {
  /** Whom it was locked on. */
  readonly lastUsername: string;
  begin(user: UserRow): void;
  /** Puts off the idle lock. */
  touch(): void;
  lock(reason?: string): void;
}

/** Who made a call, as they were when it arrived, even if their seat locks or changes hands before it is answered. */
export interface Caller {
  /** Null while the seat is locked. */
  person: Person | null;
  /** Null in the simulation too, which has no accounts. */
  userId: number | null;
  /** Whom the audit trail names. */
  actor: string;
  session: Session;
}
