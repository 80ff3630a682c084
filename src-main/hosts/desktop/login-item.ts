import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

// The portable build and the AppImage unpack to a new place each time, and name their own file here.
const program = process.env.PORTABLE_EXECUTABLE_FILE ?? process.env.APPIMAGE ?? process.execPath;

/** Electron has login items for Windows and macOS. Linux desktops read this file instead. */
const autostartFile = (): string => join(app.getPath('appData'), 'autostart', 'amide.desktop');

export function startsAtLogin(): boolean {
  if (process.platform === 'linux') return existsSync(autostartFile());
  return app.getLoginItemSettings({ path: program }).openAtLogin;
}

export function setStartsAtLogin(openAtLogin: boolean): void {
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, path: program });
  if (!openAtLogin) return rmSync(autostartFile(), { force: true });
  const quoted = program
    .replace(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%');
  mkdirSync(dirname(autostartFile()), { recursive: true });
  writeFileSync(autostartFile(), `[Desktop Entry]\nType=Application\nName=Amide\nExec="${quoted}"\n`);
}
