import { parse, stringify } from 'devalue';
import type { Reply, StationEvent, Transport } from '../../src-shared/api/contract.ts';

const GONE = 'The station is not answering. Start Amide again, and open the address that it prints.';

/** The way to a station served by `amide serve`. The launch token travels as a cookie. */
export function browserTransport(): Transport {
  const events = new EventSource('/events');
  return {
    async call(name, input) {
      const response = await fetch(`/calls/${name}`, { method: 'POST', body: stringify(input) }).catch(() => null);
      return response?.ok ? (parse(await response.text()) as Reply) : { outcome: 'fault', message: GONE };
    },
    subscribe(listener) {
      const tell = ({ data }: MessageEvent<string>): void => listener(JSON.parse(data) as StationEvent);
      events.addEventListener('message', tell);
      return () => events.removeEventListener('message', tell);
    },
  };
}
