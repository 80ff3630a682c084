import type { Reply, StationEvent, Transport } from '../../src-shared/api/contract.ts';
import { callPath, fromWire, toWire } from '../../src-shared/api/wire.ts';

const GONE = 'The station is not answering. Start Amide again, and open the address that it prints.';

/** The way to a station served by `amide serve`. A cookie tells the station which browser this is. */
export function browserTransport(): Transport {
  const events = new EventSource('/events');
  return {
    async call(name, input, seen) {
      const text = await fetch(callPath(name, seen), { method: 'POST', body: toWire(input) })
        .then((response) => (response.ok ? response.text() : null))
        .catch(() => null);
      return text === null ? { outcome: 'fault', message: GONE } : (fromWire(text) as Reply);
    },
    subscribe(listener) {
      const tell = ({ data }: MessageEvent<string>): void => listener(JSON.parse(data) as StationEvent);
      const listening = new AbortController();
      events.addEventListener('message', tell, listening);
      // The window then asks again, and so finds out whether the station has gone.
      events.addEventListener('error', () => listener({ type: 'changed' }), listening);
      return () => listening.abort();
    },
  };
}
