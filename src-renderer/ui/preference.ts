export interface Preference<Value> {
  get: () => Value;
  set: (value: Value) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A choice that belongs to this screen rather than to the station, shared by its windows. The first is the default. */
export function createPreference<Value extends string>(name: string, choices: readonly Value[]): Preference<Value> {
  return {
    get: () => choices.find((choice) => choice === localStorage.getItem(name)) ?? choices[0],
    set(value) {
      localStorage.setItem(name, value);
      // The browser tells only the other windows.
      dispatchEvent(new StorageEvent('storage', { key: name }));
    },
    subscribe(listener) {
      addEventListener('storage', listener);
      return () => removeEventListener('storage', listener);
    },
  };
}
