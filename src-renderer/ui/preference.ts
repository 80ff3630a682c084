import { useSyncExternalStore } from 'react';

interface Preference<Value> {
  get: () => Value;
  set: (value: Value) => void;
}

/** A choice that belongs to this screen rather than to the station, shared by its windows. */
export function createPreference<Value extends string | number | boolean>(
  name: string,
  parse: (stored: string | null) => Value,
): Preference<Value> {
  return {
    get: () => parse(localStorage.getItem(name)),
    set(value) {
      localStorage.setItem(name, String(value));
      // The browser tells only the other windows.
      dispatchEvent(new StorageEvent('storage', { key: name }));
    },
  };
}

function subscribe(listener: () => void): () => void {
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

export function usePreference<Value>(preference: Preference<Value>): Value {
  return useSyncExternalStore(subscribe, preference.get);
}
