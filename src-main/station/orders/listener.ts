import { once } from 'node:events';
import { BlockList, createServer, isIPv6, type Server, type Socket } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { OrderSettings } from '../../../src-shared/api/orders.ts';
import { type Frame, frame, FrameReader } from '../../../src-shared/hl7/mllp.ts';
import { MOST_MESSAGE_BYTES } from './arrivals.ts';

const MOST_CONNECTIONS = 16;
/** A connection may be quiet for days between messages, but not in the middle of one. */
const STALLED_MS = 60_000;
const KEEP_ALIVE_MS = 60_000;

export type Door = Pick<OrderSettings, 'address' | 'port' | 'senders'>;

export interface ListenerCalls {
  /** Answers the acknowledgement. */
  answer(frame: Frame, address: string): Promise<string>;
  /** Answers a rejection with this cause. */
  turnAway(address: string, cause: string): Promise<string>;
  changed(): void;
}

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

function allowList(senders: string[]): BlockList {
  const list = new BlockList();
  for (const address of senders.length > 0 ? senders : ['127.0.0.1', '::1'])
    list.addAddress(address, familyOf(address));
  return list;
}

/** Takes HL7 over MLLP: one message at a time on each connection, and each answered before the next is read. */
export class Listener {
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();
  readonly #door: Door;
  readonly #calls: ListenerCalls;

  constructor(door: Door, calls: ListenerCalls) {
    [this.#door, this.#calls] = [door, calls];
    const allowed = allowList(door.senders);
    const options = { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS };
    this.#server = createServer(options, (socket) => {
      const address = socket.remoteAddress ?? '';
      if (address && allowed.check(address, familyOf(address))) return void this.#serve(socket, address);
      socket.destroy();
      void calls.turnAway(
        address,
        `A connection from ${address} was refused: it is not among the senders in Settings.`,
      );
    });
    this.#server.maxConnections = MOST_CONNECTIONS;
    // A failure to listen reaches `open`. A later one concerns a single connection, whose sender tries again.
    this.#server.on('error', () => {});
  }

  get connections(): number {
    return this.#sockets.size;
  }

  get isListening(): boolean {
    return this.#server.listening;
  }

  async open(): Promise<void> {
    await once(this.#server.listen({ host: this.#door.address, port: this.#door.port }), 'listening');
  }

  close(): void {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #serve(socket: Socket, address: string): Promise<void> {
    this.#sockets.add(socket);
    this.#calls.changed();
    // A link that drops loses nothing: what was not acknowledged is sent again.
    await pipeline(this.#answers(socket, address), socket).catch(() => {});
    socket.destroy();
    this.#sockets.delete(socket);
    this.#calls.changed();
  }

  async *#answers(socket: Socket, address: string): AsyncGenerator<Uint8Array> {
    const reader = new FrameReader(MOST_MESSAGE_BYTES);
    socket.on('timeout', () => socket.destroy());
    let isFirst = true;
    for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      // A web page can make a browser post to this port, but cannot choose how the request begins.
      if (isFirst && /^[A-Za-z]/.test(chunk.toString('latin1', 0, 1))) {
        yield frame(
          await this.#calls.turnAway(address, 'The sender does not use MLLP: a message must begin with the byte 0B.'),
        );
        return;
      }
      isFirst = false;
      for (const one of reader.push(chunk)) yield frame(await this.#calls.answer(one, address));
      socket.setTimeout(reader.isInFrame ? STALLED_MS : 0);
    }
  }
}
