import { useSyncExternalStore } from 'react';
import { createPreference } from './preference.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
export const theme = createPreference('theme', THEMES);

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = theme.get();
  };
  apply();
  theme.subscribe(apply);
}

function subscribeToSystem(listener: () => void): () => void {
  systemIsDark.addEventListener('change', listener);
  return () => systemIsDark.removeEventListener('change', listener);
}

/** For canvases, which must repaint when the colours change. */
export function useIsDark(): boolean {
  const chosen = useSyncExternalStore(theme.subscribe, theme.get);
  const system = useSyncExternalStore(subscribeToSystem, () => systemIsDark.matches);
  return chosen === 'system' ? system : chosen === 'dark';
}
