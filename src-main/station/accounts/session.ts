import { AsyncLocalStorage } from 'node:async_hooks';
import type { Person } from '../../../src-shared/api/accounts.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { getUser, lockSettings, type UserRow } from '../../store/users.ts';
import type { Station } from '../station.ts';

const DEMO_MANAGER: Person = { username: 'demo', name: 'Simulated manager', role: 'manager' };
const NOBODY = 'Nobody signed in';

export const actorOf = ({ name, username }: Person): string => `${name} (${username})`;

/** Who is at the station. */
export class Session {
  lastUsername = '';
  readonly #station: Station;
  readonly #caller = new AsyncLocalStorage<string>();
  #userId: number | null = null;
  #idleAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(station: Station) {
    this.#station = station;
  }

  /** Read afresh each time, so that a change of role takes effect at once. */
  get user(): UserRow | null {
    // A timer stands still while the computer sleeps.
    if (Date.now() >= this.#idleAt) this.lock('Nobody used the station.');
    return this.#userId === null ? null : getUser(this.#station.db, this.#userId);
  }

  /** The simulated station has no accounts, and is always open. */
  get person(): Person | null {
    if (this.#station.options.simulated) return DEMO_MANAGER;
    const { user } = this;
    return user && { username: user.username, name: user.name, role: user.role };
  }

  /** Whoever made the call that is being answered, even if the station has since locked or changed hands. */
  get actor(): string {
    return this.#caller.getStore() ?? STATION_ACTOR;
  }

  answer<T>(work: () => T): T {
    const { person } = this;
    return this.#caller.run(person ? actorOf(person) : NOBODY, work);
  }

  begin(user: UserRow): void {
    this.lock('Someone else signed in.');
    this.#record(user, 'session.began');
    this.#userId = user.id;
    this.lastUsername = user.username;
    this.touch();
    this.#station.announce();
  }

  touch(): void {
    const idleMs = lockSettings(this.#station.db).idleMinutes * 60_000;
    this.#idleAt = Date.now() + idleMs;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.lock('Nobody used the station.'), idleMs).unref();
  }

  lock(reason?: string): void {
    if (this.#userId === null) return;
    const user = getUser(this.#station.db, this.#userId);
    this.close();
    this.#station.announce();
    this.#record(user, 'session.locked', reason);
  }

  close(): void {
    this.#userId = null;
    clearTimeout(this.#timer);
  }

  /** A full disk must neither keep the station open nor keep the manager out. */
  #record(user: UserRow, action: string, reason?: string): void {
    const station = this.#station;
    if (station.db.isReadOnly) return;
    const change = { action, subject: `user ${user.id}`, reason };
    const write = async (): Promise<void> => station.change(() => appendAudit(station.db, actorOf(user), change));
    station.faults.watchInBackground('session', write());
  }
}
