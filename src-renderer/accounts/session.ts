import { createContext, use, useEffect } from 'react';
import type { Person, Role } from '../../src-shared/api/accounts.ts';
import { ask } from '../station/client.ts';

const TOUCH_EVERY_MS = 10_000;
const ACTIVITY = ['keydown', 'pointerdown', 'wheel'];

export const ROLE_NAMES: Record<Role, string> = { operator: 'Operator', manager: 'Manager', viewer: 'Read-only' };

export const describePerson = (person: Person | null): string =>
  person ? `${person.name}, ${ROLE_NAMES[person.role].toLowerCase()}` : '';

export const SignedIn = createContext<Person | null>(null);

export const useIsManager = (): boolean => use(SignedIn)?.role === 'manager';

/** Tells the station that someone is there, which puts off the idle lock. */
export function useActivity(): void {
  useEffect(() => {
    let touchedAt = -Infinity;
    function touch({ timeStamp }: Event): void {
      if (timeStamp - touchedAt < TOUCH_EVERY_MS) return;
      touchedAt = timeStamp;
      // Refused only where the station has just locked, which the window is about to hear.
      ask('session.touch', {}).catch(() => {});
    }
    for (const type of ACTIVITY) addEventListener(type, touch, { capture: true, passive: true });
    return () => ACTIVITY.forEach((type) => removeEventListener(type, touch, { capture: true }));
  }, []);
}
