import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

// The portable build and the AppImage unpack to a new place each time, and name their own file here.
const program = process.env.PORTABLE_EXECUTABLE_FILE ?? process.env.APPIMAGE ?? process.execPath;

/** Electron has login items for Windows and macOS. Linux desktops read this file instead. */
const autostartFile = (): string => join(app.getPath('appData'), 'autostart', 'amide.desktop');

/** By the Desktop Entry Specification: as an argument, then as a string, then against field codes. */
function quoted(argument: string): string {
  const escaped = argument.replace(/["`$\\]/g, '\\$&');
  return `"${escaped.replaceAll('\\', '\\\\').replaceAll('%', '%%')}"`;
}

/** An account has one. It counts as on only if it would start this very station. */
export class LoginItem {
  readonly #args: string[];

  constructor(args: string[]) {
    this.#args = args;
  }

  get isOn(): boolean {
    if (process.platform !== 'linux') return app.getLoginItemSettings({ path: program, args: this.#args }).openAtLogin;
    return existsSync(autostartFile()) && readFileSync(autostartFile(), 'utf8').includes(this.#execLine);
  }

  set(openAtLogin: boolean): void {
    // Electron quotes each argument itself, whatever its manual says.
    if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin, path: program, args: this.#args });
    if (!openAtLogin) return rmSync(autostartFile(), { force: true });
    mkdirSync(dirname(autostartFile()), { recursive: true });
    writeFileSync(autostartFile(), `[Desktop Entry]\nType=Application\nName=Amide\n${this.#execLine}`);
  }

  get #execLine(): string {
    return `Exec=${[program, ...this.#args].map(quoted).join(' ')}\n`;
  }
}
