import { appendAudit, lastAuditTime, STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { voidPlacementsAfter } from '../../store/placements.ts';
import type { Faults } from '../status/faults.ts';

/** Less than this is the system keeping its clock right. */
const LEAST_JUMP_MS = 2000;

/** Notices the clock being set back, after which times no longer say what was on the bench. */
export class ClockWatch {
  readonly #db: Database;
  readonly #faults: Faults;
  #last: { wall: number; monotonic: number } | null = null;
  /** The latest time that the records hold from before the clock went back. */
  #behindUntil = 0;

  constructor(db: Database, faults: Faults) {
    this.#db = db;
    this.#faults = faults;
  }

  /** Call it at the start of every transaction. */
  check(): void {
    const [wall, monotonic] = [Date.now(), performance.now()];
    const expected = this.#last ? this.#last.wall + monotonic - this.#last.monotonic : lastAuditTime(this.#db);
    if (wall < expected - LEAST_JUMP_MS) {
      // A file may have arrived between the jump and this check, and so seem to belong to an earlier sample.
      voidPlacementsAfter(this.#db, wall - (monotonic - (this.#last?.monotonic ?? monotonic)));
      const [before, after] = [expected, wall].map((time) => new Date(time).toISOString());
      appendAudit(this.#db, STATION_ACTOR, { action: 'clock.set-back', subject: 'station', before, after });
      this.#behindUntil = Math.max(this.#behindUntil, expected);
    }
    this.#last = { wall, monotonic };
    this.#faults.set('clock', wall < this.#behindUntil ? this.#warning() : null);
  }

  #warning(): string {
    const time = new Date(this.#behindUntil).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
    return `This computer’s clock was set back from ${time}, so the bench was cleared. Check the date and time.`;
  }
}
