import { once } from 'node:events';
import { createServer } from 'node:https';
import type { Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { SeatSettings } from '../../../src-shared/api/seats.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { pairingRequestSchema } from '../../station/seats/pairing.ts';
import type { Identity } from '../../station/seats/seat-file.ts';
import type { Seats } from '../../station/seats/seats.ts';
import { VERSION } from '../../station/version.ts';
import { type Admitted, callRoutes } from '../call-routes.ts';
import { IDLE_SOCKET_MS, LAUNCH_HEADER, REFUSED, VERSION_HEADER } from './protocol.ts';

const MOST_PAIRING_BYTES = 1000;
const MOST_LOCKED_BYTES = 64 * 2 ** 10;
const MOST_CONNECTIONS = 200;
const HANDSHAKE_MS = 10_000;

/** A call is decoded before its caller is checked, and a long one would hold up the Bench. */
const limitWhileLocked = bodyLimit({
  maxSize: MOST_LOCKED_BYTES,
  onError() {
    throw new Refusal('This seat is locked. Sign in first.');
  },
});

/** No page is served: a seat has its own. */
function routesFor(seats: Seats): Hono<Admitted> {
  return new Hono<Admitted>()
    .use(({ req }, next) => {
      if (req.header(VERSION_HEADER) === VERSION) return next();
      throw new Refusal(`The station has Amide ${VERSION}. Install the same version on this PC.`);
    })
    .post('/pair', bodyLimit({ maxSize: MOST_PAIRING_BYTES }), async ({ req, json }) => {
      const request = pairingRequestSchema.safeParse(await req.json().catch(() => null));
      if (!request.success) throw new Refusal('That is not a request to pair.');
      return json(seats.pair(request.data));
    })
    .use((context, next) => {
      const { req, set } = context;
      const secret = req.header('authorization')?.replace(/^Bearer /, '') ?? '';
      const connection = seats.admit(secret, req.header(LAUNCH_HEADER) ?? '');
      set('connection', connection);
      return seats.personAt(connection.seat) === null ? limitWhileLocked(context, next) : next();
    })
    .route('/', callRoutes)
    .onError((error, { text }) => {
      if (error instanceof HTTPException) return error.getResponse();
      return error instanceof Refusal ? text(error.message, REFUSED) : text('The station failed.', 500);
    });
}

/** Opens the station's port for seats, and answers the way to close it. */
export async function serveSeats(
  seats: Seats,
  { address, port }: SeatSettings,
  identity: Identity,
): Promise<() => void> {
  // Electron serves the window with the real Request and Response.
  const answer = getRequestListener(routesFor(seats).fetch, { overrideGlobalObjects: false });
  const server = createServer(
    { ...identity, minVersion: 'TLSv1.3', handshakeTimeout: HANDSHAKE_MS, keepAliveTimeout: 2 * IDLE_SOCKET_MS },
    (request, response) => void answer(request, response),
  );
  server.maxConnections = MOST_CONNECTIONS;
  // `closeAllConnections` would miss those that are still in their handshake.
  const sockets = new Set<Socket>();
  server.on('connection', (socket: Socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(server.listen(port, address ?? '0.0.0.0'), 'listening');
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}
