import { join } from 'node:path';
import { BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme } from 'electron';
import { PAGE_URL } from './lockdown.ts';
import { rememberPlace } from './window-state.ts';

function openPage(hash: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    ...options,
    icon: join(import.meta.dirname, '../../resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14181c' : '#f4f5f6',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      // The instrument's own software is usually in front, and the Bench must still keep time and sound.
      backgroundThrottling: false,
      autoplayPolicy: 'no-user-gesture-required',
    },
  });
  rememberPlace(window, hash ? 'strip' : 'main');
  void window.loadURL(PAGE_URL + hash);
  return window;
}

export function openMainWindow(): BrowserWindow {
  return openPage('', { width: 1366, height: 768, minWidth: 1024, minHeight: 640, autoHideMenuBar: false });
}

let strip: BrowserWindow | null = null;

export function toggleStrip(): void {
  if (strip) return strip.close();
  const size = { width: 560, height: 104, minWidth: 360, minHeight: 88 };
  strip = openPage('#strip', { ...size, frame: false, alwaysOnTop: true, skipTaskbar: true, fullscreenable: false });
  strip.once('closed', () => (strip = null));
}
