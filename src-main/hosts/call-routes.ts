import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { StationEvent } from '../../src-shared/api/contract.ts';
import { fromWire, toWire } from '../../src-shared/api/wire.ts';
import type { Connection } from '../station/calls/connection.ts';

const MAX_MESSAGE_BYTES = 400 * 2 ** 20;

/** A pulled cable closes no socket, so silence is the only sign of it. */
export const HEARTBEAT_MS = 2000;

export type Admitted = { Variables: { connection: Connection } };

/** The contract over HTTP, for a browser and for a seat. Whoever mounts it first says whose connection a request is. */
export const callRoutes = new Hono<Admitted>()
  .post('/calls/:name', bodyLimit({ maxSize: MAX_MESSAGE_BYTES }), async ({ req, text, get }) => {
    const input: unknown = await req
      .text()
      .then(fromWire)
      .catch(() => null);
    const seen = req.query('seen');
    return text(toWire(await get('connection').answer(req.param('name'), input, seen && Number(seen))));
  })
  .get('/events', (context) =>
    streamSSE(context, async (stream) => {
      const send = (event: StationEvent): void => void stream.writeSSE({ data: JSON.stringify(event) });
      const left = new AbortController();
      stream.onAbort(() => left.abort());
      const heartbeat = setInterval(() => void stream.write(':\n\n'), HEARTBEAT_MS);
      // Whatever happened before the page connected, or while it was cut off.
      send({ type: 'changed' });
      await context.get('connection').listen(send, left.signal);
      clearInterval(heartbeat);
    }),
  );
