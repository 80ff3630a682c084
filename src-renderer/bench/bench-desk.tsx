import { createContext, type ReactNode, use, useEffect, useState } from 'react';
import type { BenchGlance } from '../../src-shared/api/bench.ts';
import { attempt, call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { createPreference, usePreference } from '../ui/preference.ts';
import { toast } from '../ui/toasts.tsx';
import { useScanner } from './scanner.ts';

interface BenchDesk {
  benches: BenchGlance[];
  /** The one that the Bench and the strip show, and that barcodes go to. */
  bench: BenchGlance | undefined;
  place: (code: string, intent?: 'repeat' | 'new') => void;
  /** Why the last ID was not taken. */
  refusal: string | null;
}

const MISREAD = 'The barcode was not read whole. Scan it again';
const REFUSAL_SHOWN_MS = 20_000;

/** Keeps the Bench and the strip saying the same, whichever of them took the barcode. */
const otherWindows = new BroadcastChannel('refusal');

export const chosenBench = createPreference('bench', Number);

const Desk = createContext<BenchDesk>({ benches: [], bench: undefined, place: () => {}, refusal: null });
export const useBenchDesk = (): BenchDesk => use(Desk);

/** Lives above every screen and the strip, so that a barcode reaches the bench from any of them. */
export function BenchDeskProvider({ children }: { children: ReactNode }): ReactNode {
  const { data: benches = [] } = useCall('bench.list', {});
  const chosenId = usePreference(chosenBench);
  const bench = benches.find(({ id }) => id === chosenId) ?? benches.at(0);
  const [refusal, setRefusal] = useState<string | null>(null);

  // A refusal may name a patient, so it does not outlast the session that it was made in.
  const username = useCall('session.get', {}).data?.person?.username;
  const [refusedTo, setRefusedTo] = useState(username);
  if (refusedTo !== username) {
    setRefusedTo(username);
    setRefusal(null);
  }

  function tell(message: string | null): void {
    setRefusal(message);
    otherWindows.postMessage(message);
  }
  useEffect(() => {
    otherWindows.onmessage = ({ data }: MessageEvent<string | null>) => setRefusal(data);
  }, []);

  function place(code: string, intent?: 'repeat' | 'new'): void {
    if (!bench) return;
    tell(null);
    const outOfSight = !document.querySelector('.instruction');
    call('bench.place', { id: bench.id, code, intent }).then(
      () => outOfSight && toast(`${code} is on the bench of ${bench.instrument}.`),
      ({ message }: Error) => {
        tell(message);
        if (outOfSight) toast(message, { tone: 'bad' });
      },
    );
  }

  /** The next tube has come, whoever's it is, and its scans must not go to the last. */
  function misread(): void {
    if (!bench) return;
    tell(MISREAD);
    if (!document.querySelector('.instruction')) toast(MISREAD, { tone: 'bad' });
    attempt(call('bench.clear', { id: bench.id }));
  }
  useScanner((code) => (code === null ? misread() : place(code)));

  useEffect(() => {
    const timer = refusal === null ? undefined : setTimeout(() => setRefusal(null), REFUSAL_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  return <Desk value={{ benches, bench, place, refusal }}>{children}</Desk>;
}
