import { type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import { recall, remember } from './preferences.ts';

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
  const key = `${name}-window`;
  window.on('close', () => remember(key, { bounds: window.getNormalBounds(), maximised: window.isMaximized() }));
  const state = recall(key, stateSchema);
  if (state && isOnScreen(state.bounds)) window.setBounds(state.bounds);
  if (state?.maximised) window.maximize();
}
