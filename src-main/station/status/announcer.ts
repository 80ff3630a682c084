import { startOfDay } from '../../../src-shared/days.ts';

/** The window hears of a stream of changes no more often than this. */
const LEAST_INTERVAL_MS = 40;

/** Tells the window that something has changed: soon, but not once for every change. */
export class Announcer {
  readonly #tell: () => void;
  readonly #usualDelayMs: () => number;
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  #toldAt = -Infinity;
  #day = startOfDay(Date.now());

  constructor(tell: () => void, usualDelayMs: () => number) {
    this.#tell = tell;
    this.#usualDelayMs = usualDelayMs;
  }

  /** Controls fall due at midnight, with nothing written. */
  announceNewDay(): void {
    const today = startOfDay(Date.now());
    if (today !== this.#day) this.announce();
    this.#day = today;
  }

  /** `delayMs` is how long the news may wait for other news to go with it. */
  announce(delayMs = this.#usualDelayMs()): void {
    const now = performance.now();
    const dueAt = Math.max(now + delayMs, this.#toldAt + LEAST_INTERVAL_MS);
    if (dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      [this.#dueAt, this.#toldAt] = [Infinity, performance.now()];
      this.#tell();
    }, dueAt - now);
  }
}
