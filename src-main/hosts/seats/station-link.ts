import { EventEmitter, setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import type { Reply, StationEvent } from '../../../src-shared/api/contract.ts';
import type { Link } from '../../../src-shared/api/seats.ts';
import { callPath, fromWire, toWire } from '../../../src-shared/api/wire.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';
import { newSecret } from '../../station/accounts/secrets.ts';
import { HEARTBEAT_MS } from '../call-routes.ts';
import type { Pairing } from './pair.ts';
import { PinnedLine } from './pinned-line.ts';
import { LAUNCH_HEADER } from './protocol.ts';

const SILENCE_MS = 4 * HEARTBEAT_MS;
const RETRY_MS = 1000;
/** How long locking waits for the station, since the screen shows patients meanwhile. */
const LOCK_MS = 2000;

const NOT_ANSWERING = 'The station is not answering.';
const NOT_SENT = 'The link to the station is down, so this was not done. Try again when it is back.';
const NOT_KNOWN =
  'The link dropped before the station answered, so this may or may not have been done. Look before you try again.';

/** A seat's side of the link. It carries calls and events, keeps none of them, and comes back by itself. */
export class StationLink extends EventEmitter<{ event: [StationEvent] }> {
  readonly #pairing: Pairing;
  readonly #line: PinnedLine;
  readonly #closed = new AbortController();
  /** Ends the stream of events, and with it every call that is waiting. */
  #attempt = new AbortController();
  #launch = newSecret();
  #standing: Pick<Link, 'state' | 'cause'> = { state: 'connecting', cause: null };

  constructor(pairing: Pairing) {
    super();
    this.#pairing = pairing;
    this.#line = new PinnedLine(pairing.address, pairing.fingerprint);
    void this.#stayConnected();
  }

  get link(): Link {
    return { ...this.#standing, address: this.#pairing.address, seat: this.#pairing.name };
  }

  /** A call is never sent twice: whether to sign again is for a person to say. */
  answer(name: string, input: unknown, seen?: number): Promise<Reply> {
    return name === 'session.lock' ? this.#lock(input) : this.#send(name, input, seen);
  }

  close(): void {
    this.removeAllListeners();
    this.#closed.abort();
    this.#attempt.abort();
  }

  async #lock(input: unknown): Promise<Reply> {
    const giveUp = setTimeout(() => this.#attempt.abort(), LOCK_MS);
    const reply = await this.#send('session.lock', input).finally(() => clearTimeout(giveUp));
    if (reply.outcome !== 'unreachable') return reply;
    // Whoever locks and walks away must not be found signed in when the link returns.
    this.#launch = newSecret();
    this.#attempt.abort();
    return { outcome: 'answered', value: undefined };
  }

  async #send(name: string, input: unknown, seen?: number): Promise<Reply> {
    if (this.#standing.state === 'down' || this.#standing.state === 'refused') return this.#failure(NOT_SENT);
    const body = toWire(input);
    try {
      return fromWire(await text(await this.#request(callPath(name, seen), body))) as Reply;
    } catch (error) {
      return isRefusal(error) ? { outcome: 'refused', message: error.message } : this.#failure(NOT_KNOWN);
    }
  }

  #failure(ifDown: string): Reply {
    const { state, cause } = this.#standing;
    return state === 'refused'
      ? { outcome: 'refused', message: String(cause) }
      : { outcome: 'unreachable', message: ifDown };
  }

  #request(path: string, body?: string): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${this.#pairing.secret}`, [LAUNCH_HEADER]: this.#launch };
    return this.#line.send(path, { body, headers, signal: this.#attempt.signal });
  }

  async #stayConnected(): Promise<void> {
    const { signal } = this.#closed;
    while (!signal.aborted) {
      const attempt = (this.#attempt = new AbortController());
      setMaxListeners(0, attempt.signal);
      try {
        // A station that ends the stream in good order has something to say, so it is asked again at once.
        await this.#hearEvents(attempt);
      } catch (error) {
        this.#stand(isRefusal(error) ? 'refused' : 'down', isRefusal(error) ? error.message : NOT_ANSWERING);
        attempt.abort();
        this.#line.hangUp();
        await sleep(RETRY_MS, null, { signal }).catch(() => {});
      }
    }
  }

  async #hearEvents(attempt: AbortController): Promise<void> {
    const silence = setTimeout(() => attempt.abort(), SILENCE_MS);
    const parser = createParser({ onEvent: ({ data }) => this.emit('event', JSON.parse(data) as StationEvent) });
    try {
      const response = await this.#request('/events');
      this.#stand('up', null);
      for await (const piece of response.setEncoding('utf8')) {
        silence.refresh();
        parser.feed(piece as string);
      }
    } finally {
      clearTimeout(silence);
    }
  }

  #stand(state: Link['state'], cause: string | null): void {
    if (state === this.#standing.state && cause === this.#standing.cause) return;
    this.#standing = { state, cause };
    this.emit('event', { type: 'changed' });
  }
}
