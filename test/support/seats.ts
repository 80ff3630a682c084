import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export const LOOPBACK = '127.0.0.1';

type Call = (name: string, input?: object) => Promise<unknown>;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** On loopback. Answers the port. */
export async function switchSeatsOn(call: Call, port?: number): Promise<number> {
  port ??= await freePort();
  await call('seats.configure', { isOn: true, address: LOOPBACK, port });
  return port;
}

export interface Cable {
  address: string;
  /** Every byte that has passed, either way. */
  carried: Buffer[];
  /** `one-way` loses only what the station sends, and `silent` everything, with no socket closed. */
  set(state: 'whole' | 'cut' | 'silent' | 'one-way'): void;
  close(): void;
}

/** The network between a seat and the station at that port. */
export async function layCable(port: number): Promise<Cable> {
  const sockets = new Set<Socket>();
  const carried: Buffer[] = [];
  let state = 'whole';
  const dropAll = (): void => sockets.forEach((socket) => socket.destroy());
  function join(from: Socket, to: Socket, passing: string[]): void {
    sockets.add(from.setNoDelay());
    from.on('data', (bytes: Buffer) => passing.includes(state) && carried.push(bytes) && to.write(bytes));
    from.on('error', () => {}).on('close', () => to.destroy());
  }
  const server = createServer((seat) => {
    if (state === 'cut') return void seat.destroy();
    const station = connect(port, LOOPBACK);
    join(seat, station, ['whole', 'one-way']);
    join(station, seat, ['whole']);
  }).listen(0, LOOPBACK);
  await once(server, 'listening');
  return {
    address: `${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    carried,
    set(next) {
      state = next;
      if (next === 'cut') dropAll();
    },
    close() {
      server.close();
      dropAll();
    },
  };
}
