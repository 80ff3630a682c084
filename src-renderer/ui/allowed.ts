import { createContext, use } from 'react';
import type { CallName } from '../../src-shared/api/contract.ts';

/** The calls that the station will take from whoever is at this window. */
export const Allowed = createContext<readonly string[]>([]);

/** For what the window offers. The station decides again when the call is made. */
export function useAllowed(): (name: CallName | undefined) => boolean {
  const allowed = use(Allowed);
  return (name) => name === undefined || allowed.includes(name);
}

export const useMay = (name: CallName | undefined): boolean => useAllowed()(name);
