import type { Signature } from '../../../src-shared/api/signatures.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { findUser, getUser, updateUser, type UserRow } from '../../store/users.ts';
import type { Caller } from '../calls/caller.ts';
import type { Writer } from '../transactions/writer.ts';
import { hashPassword, isPassword } from './secrets.ts';
import type { Sessions } from './sessions.ts';

const MOST_FAILURES = 5;
const LOCKOUT_MS = 10 * 60_000;

export const NO_LOCKOUT = { failures: 0, lockedUntil: 0 };

function refuseIfLockedOut({ lockedUntil }: UserRow): void {
  const minutes = Math.ceil((lockedUntil - Date.now()) / 60_000);
  if (minutes > 0) {
    throw new Refusal(`Too many wrong passwords. Try again in ${minutes} min, or ask a manager to reset the password.`);
  }
}

/** Every password is checked here, so that every wrong one counts towards the lockout. */
export class Credentials {
  readonly #db: Database;
  readonly #writer: Writer;
  readonly #sessions: Sessions;
  readonly #isSimulation: boolean;

  constructor(db: Database, writer: Writer, sessions: Sessions, isSimulation: boolean) {
    this.#db = db;
    this.#writer = writer;
    this.#sessions = sessions;
    this.#isSimulation = isSimulation;
  }

  async authenticate(actor: string, username: string, password: string): Promise<UserRow> {
    const db = this.#db;
    const wrong = new Refusal('The user name or the password is wrong.');
    const known = findUser(db, username);
    if (!known) {
      // As slow as a real check. The name is not recorded, since it may be a password in the wrong field.
      await hashPassword(password);
      throw wrong;
    }
    const isRight = await isPassword(password, known.passwordHash);
    // Other attempts may have ended meanwhile.
    const user = getUser(db, known.id);
    refuseIfLockedOut(user);
    if (!isRight) {
      if (!db.isReadOnly) this.#countFailure(actor, user);
      refuseIfLockedOut(getUser(db, user.id));
      throw wrong;
    }
    if (user.disabled) throw new Refusal('This account is disabled.');
    if (user.failures > 0 && !db.isReadOnly) this.#writer.change(() => updateUser(db, user.id, NO_LOCKOUT));
    return user;
  }

  /** The caller shows again that it is they. */
  confirm({ actor, person }: Caller, password: string): Promise<UserRow> {
    return this.authenticate(actor, person?.username ?? '', password);
  }

  /** One password signs a whole batch. The simulation has none. */
  async confirmSigner(caller: Caller, password: string): Promise<Pick<Signature, 'signer' | 'username'>> {
    const { name, username } = (this.#isSimulation && caller.person) || (await this.confirm(caller, password));
    return { signer: name, username };
  }

  #countFailure(actor: string, { id, failures }: UserRow): void {
    const locksOut = failures + 1 >= MOST_FAILURES;
    const changes = locksOut ? { failures: 0, lockedUntil: Date.now() + LOCKOUT_MS } : { failures: failures + 1 };
    this.#writer.change(() => {
      updateUser(this.#db, id, changes);
      appendAudit(this.#db, actor, {
        action: locksOut ? 'user.locked-out' : 'user.wrong-password',
        subject: `user ${id}`,
      });
    });
    if (locksOut) this.#sessions.lockUser(id, 'Too many wrong passwords.');
  }
}
