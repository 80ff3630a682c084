import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';

const stateSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximised: z.boolean(),
});

function isOnScreen(bounds: Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  const middle = bounds.x + bounds.width / 2;
  return middle > x && middle < x + width && bounds.y > y - 20 && bounds.y < y + height - 40;
}

/** Puts a window back where it last was, unless that screen has since been unplugged. */
export function rememberPlace(window: BrowserWindow, name: string): void {
  const file = join(app.getPath('userData'), `${name}-window.json`);
  window.on('close', () => {
    const state = { bounds: window.getNormalBounds(), maximised: window.isMaximized() };
    attempt(() => writeFileSync(file, JSON.stringify(state)));
  });
  attempt(() => {
    const { bounds, maximised } = stateSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    if (isOnScreen(bounds)) window.setBounds(bounds);
    if (maximised) window.maximize();
  });
}

function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // A window that forgets its place is no reason to stop, or to tell anyone.
  }
}
