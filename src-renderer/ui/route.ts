import { useMemo, useSyncExternalStore } from 'react';

type Segment = string | number;

/** `href('patients', 12)` is `#/patients/12`. */
export function href(...segments: Segment[]): string {
  return `#/${segments.map(encodeURIComponent).join('/')}`;
}

export function navigate(...segments: Segment[]): void {
  location.hash = href(...segments);
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The screen's ID, then whatever that screen keeps in the address. */
export function useRoute(): (string | undefined)[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => hash.split('/').slice(1).map(decodeURIComponent), [hash]);
}
