import { useSyncExternalStore } from 'react';
import { createPreference, usePreference } from './preference.ts';

export const theme = createPreference('theme', (stored) =>
  stored === 'light' || stored === 'dark' ? stored : 'system',
);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** Called before the first render, so that the colours have changed by the time that a canvas asks for them. */
export function followTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = theme.get();
  };
  apply();
  addEventListener('storage', apply);
}

function subscribeToSystem(listener: () => void): () => void {
  systemIsDark.addEventListener('change', listener);
  return () => systemIsDark.removeEventListener('change', listener);
}

export function useIsDark(): boolean {
  const chosen = usePreference(theme);
  const system = useSyncExternalStore(subscribeToSystem, () => systemIsDark.matches);
  return chosen === 'system' ? system : chosen === 'dark';
}

let rem: number | undefined;
addEventListener('resize', () => (rem = undefined));

/** Larger on a large screen. Remembered, since asking makes the browser work out every style that is pending. */
export const remInPixels = (): number => (rem ??= parseFloat(getComputedStyle(document.documentElement).fontSize));
