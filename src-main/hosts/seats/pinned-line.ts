import { once } from 'node:events';
import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { connect, type TLSSocket } from 'node:tls';
import { SEAT_PORT } from '../../../src-shared/api/counts.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { VERSION } from '../../station/version.ts';
import { IDLE_SOCKET_MS, REFUSED, VERSION_HEADER } from './protocol.ts';

const CONNECT_MS = 5000;
const MOST_SOCKETS = 16;
const MOST_SHORT_ANSWER = 1000;

const CHANGED_CERTIFICATE =
  'The computer at this address is not the station that this PC was paired with: its certificate is different. Nothing was sent to it. If the station has been replaced or set up afresh, pair again.';

function parseAddress(address: string): { host: string; port: number } {
  const [, host, port = SEAT_PORT] = /^([\w.-]+)(?::(\d{1,5}))?$/.exec(address) ?? [];
  if (host && Number(port) > 0 && Number(port) < 2 ** 16) return { host, port: Number(port) };
  throw new Refusal('Give the address as the station shows it, such as 192.168.1.20 or LAB-PC.');
}

/** No authority vouches for a station, so whoever calls this must judge the fingerprint before sending anything. */
async function shakeHands(address: string): Promise<{ socket: TLSSocket; fingerprint: string }> {
  const socket = connect({ ...parseAddress(address), minVersion: 'TLSv1.3', rejectUnauthorized: false });
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(CONNECT_MS) });
    return { socket: socket.setNoDelay(), fingerprint: socket.getPeerCertificate().fingerprint256 };
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

/** Of whatever answers at that address. */
export async function fingerprintAt(address: string): Promise<string> {
  const { socket, fingerprint } = await shakeHands(address);
  socket.destroy();
  return fingerprint;
}

/** While pairing, the other end is still a stranger, and may never stop. */
export async function readShort(response: IncomingMessage): Promise<string> {
  let text = '';
  for await (const piece of response.setEncoding('utf8')) {
    if ((text += piece).length > MOST_SHORT_ANSWER) throw new Error('The answer is too long.');
  }
  return text;
}

interface Request {
  body?: string;
  headers?: OutgoingHttpHeaders;
  signal: AbortSignal;
}

/** HTTP to one station. No byte of a request leaves until the other end has shown the pinned certificate. */
export class PinnedLine {
  readonly #agent = new Agent({ keepAlive: true, maxSockets: MOST_SOCKETS, timeout: IDLE_SOCKET_MS });

  constructor(address: string, pinned: string) {
    const open = async (): Promise<TLSSocket> => {
      const { socket, fingerprint } = await shakeHands(address);
      if (fingerprint === pinned) return socket;
      socket.destroy();
      throw new Refusal(CHANGED_CERTIFICATE);
    };
    this.#agent.createConnection = (_, done) => {
      open().then(
        (socket) => done?.(null, socket),
        (error: Error) => done?.(error, undefined as never),
      );
      return undefined;
    };
  }

  /** Throws a refusal where the two will not talk, and any other error where the link has failed. */
  async send(path: string, { body, headers, signal }: Request): Promise<IncomingMessage> {
    const method = body === undefined ? 'GET' : 'POST';
    const sent = request({
      agent: this.#agent,
      method,
      path,
      signal,
      headers: { [VERSION_HEADER]: VERSION, ...headers },
    });
    // One that comes after the answer has begun reaches whoever reads the answer.
    sent.on('error', () => {});
    const [response] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    if (response.statusCode === 200) return response;
    const text = await readShort(response);
    throw response.statusCode === REFUSED ? new Refusal(text) : new Error(`Status ${response.statusCode}`);
  }

  /** Closes its sockets. The next request opens another. */
  hangUp(): void {
    this.#agent.destroy();
  }
}
