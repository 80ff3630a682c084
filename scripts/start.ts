// `npm start`: the desktop app, or the same station in the browser where Electron cannot run.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const DOWNLOAD_PATIENCE_MS = 180_000;

/** Asking the package for its binary is what downloads it, and a closed network makes that noisy. */
function findElectron(): string | null {
  const script = 'require("fs").writeSync(3, require("electron"))';
  const { output } = spawnSync(process.execPath, ['-e', script], {
    cwd: ROOT,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    timeout: DOWNLOAD_PATIENCE_MS,
  });
  const binary = output?.[3];
  return binary && existsSync(binary) ? binary : null;
}

function serveInstead(cause: string): number | null {
  console.log(`${cause}, so Amide runs in your browser instead.`);
  return spawnSync(process.execPath, [join(ROOT, 'bin/amide.cjs'), 'serve', '--open'], { stdio: 'inherit' }).status;
}

function start(): number | null {
  const electron = findElectron();
  if (!electron) return serveInstead('Electron’s binary could not be downloaded');
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY)
    return serveInstead('There is no display for a window');
  // Chromium refuses to start as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const { status, signal } = spawnSync(electron, [ROOT, ...flags, ...process.argv.slice(2)], { stdio: 'inherit' });
  const couldNotStart = status === 127 || signal === 'SIGTRAP';
  return couldNotStart ? serveInstead('Electron cannot run on this computer') : status;
}

process.exitCode = start() ?? 0;
