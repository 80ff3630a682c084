import { app } from 'electron';
import { describeFault } from '../../station/status/faults.ts';
import type { Workspace } from '../../station/workspace.ts';

const RELOAD_MS = 250;
const NOTICE_MS = 60_000;

/** The station outlives its window, and a stray error: each is logged, and shown for a while. */
export function reportCrashes(workspaceNow: () => Workspace | undefined): void {
  const report = (work: string, error: unknown, message: string): void => {
    const faults = workspaceNow()?.station.faults;
    // A seat keeps no log.
    if (!faults) return;
    faults.log(work, error);
    faults.set(work, message);
    setTimeout(() => faults.set(work, null), NOTICE_MS).unref();
  };
  app.on('render-process-gone', (_, page, { reason }) => {
    if (reason === 'clean-exit') return;
    const message = 'The window stopped and was opened again. Files were taken throughout, and nothing was lost.';
    report(`window ${reason}`, null, message);
    setTimeout(() => page.isDestroyed() || page.reload(), RELOAD_MS);
  });
  // Electron's own answer is a dialog that stops the main process, and intake with it.
  process.on('uncaughtException', (error) => report('main process', error, describeFault(error)));
}
