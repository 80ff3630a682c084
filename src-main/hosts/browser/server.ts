import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type HttpBindings, serve } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
import { streamSSE } from 'hono/streaming';
import { LRUCache } from 'lru-cache';
import type { StationEvent } from '../../../src-shared/api/contract.ts';
import { fromWire, toWire } from '../../../src-shared/api/wire.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Connection } from '../../station/calls/connection.ts';
import type { HostHandlers, Workspace } from '../../station/workspace.ts';
import { pages } from '../pages.ts';

const LOOPBACK = '127.0.0.1';
const MAX_MESSAGE_BYTES = 400 * 2 ** 20;
const MOST_BROWSERS = 1000;

function desktopOnly(): never {
  throw new Refusal('Only the desktop app can do this.');
}

export const browserHandlers: HostHandlers = {
  'host.describe': () => ({ kind: 'browser' }),
  'host.chooseFolder': desktopOnly,
  'host.chooseBackup': desktopOnly,
  'host.toggleStrip': desktopOnly,
};

function isToken(offered: string | undefined, token: string): boolean {
  const bytes = Buffer.from(offered ?? '');
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}

type Admitted = { Bindings: HttpBindings; Variables: { connection: Connection } };

const newSecret = (): string => randomBytes(24).toString('base64url');

/** Host stops DNS rebinding, Origin stops other sites' pages, and the token stops other users of this computer. */
function admitOnlyOurPage(workspace: Workspace, token: string): MiddlewareHandler<Admitted> {
  const browsers = new LRUCache<string, Connection>({ max: MOST_BROWSERS });
  return async (context, next) => {
    const { req, env } = context;
    const port = env.incoming.socket.localPort;
    const [host, origin] = [req.header('host'), req.header('origin')];
    const isOurHost = host === `${LOOPBACK}:${port}` || host === `localhost:${port}`;
    const isOurOrigin = origin === undefined ? req.method === 'GET' : origin === `http://${host}`;
    if (!isOurHost || !isOurOrigin) return context.text('Amide answers only its own page, on this computer.', 403);
    const cookie = `amide-${port}`;
    let connection = browsers.get(getCookie(context, cookie) ?? '');
    if (!connection) {
      if (!isToken(req.query('token'), token)) {
        return context.text('Open the whole address that Amide printed when it started.', 401);
      }
      // The token lets a browser in. Its own cookie then tells it from the others, and so keeps their sessions apart.
      const key = newSecret();
      browsers.set(key, (connection = workspace.connect()));
      setCookie(context, cookie, key, { httpOnly: true, sameSite: 'Strict' });
    }
    context.set('connection', connection);
    return next();
  };
}

/** Serves a workspace on loopback, and answers the address to open. */
export async function serveWorkspace(workspace: Workspace, port: number): Promise<string> {
  const token = newSecret();
  const app = new Hono<Admitted>()
    .use(admitOnlyOurPage(workspace, token))
    .post('/calls/:name', bodyLimit({ maxSize: MAX_MESSAGE_BYTES }), async ({ req, text, get }) => {
      const input: unknown = await req
        .text()
        .then(fromWire)
        .catch(() => null);
      return text(toWire(await get('connection').answer(req.param('name'), input)));
    })
    .get('/events', (context) =>
      streamSSE(context, async (stream) => {
        const send = (event: StationEvent): void => void stream.writeSSE({ data: JSON.stringify(event) });
        workspace.on('event', send);
        // Whatever happened before the page connected, or while it was cut off.
        send({ type: 'changed' });
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        workspace.off('event', send);
      }),
    )
    .route('/', pages);
  const server = serve({ fetch: app.fetch, hostname: LOOPBACK, port });
  await once(server, 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new Refusal(`Port ${port} cannot be used (${code}). Choose another, or leave out --port.`);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}
