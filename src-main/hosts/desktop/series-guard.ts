import { app, type BrowserWindow, dialog, powerSaveBlocker } from 'electron';
import { isMeasuring } from '../../station/bench/glance.ts';
import type { Workspace } from '../../station/workspace.ts';

const CHECK_MS = 5000;

/** While a sample is being measured the computer stays awake, and closing the window asks first. */
export function guardRunningSeries(workspace: Workspace, window: BrowserWindow): void {
  let blocker: number | null = null;
  const timer = setInterval(() => {
    const isNeeded = isMeasuring(workspace.station.db);
    if (isNeeded) blocker ??= powerSaveBlocker.start('prevent-display-sleep');
    else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
  }, CHECK_MS);
  window.once('closed', () => clearInterval(timer));

  let isConfirmed = false;
  window.on('close', (event) => {
    if (isConfirmed || !isMeasuring(workspace.station.db)) return;
    event.preventDefault();
    // Not the blocking dialog, which would stop intake for as long as it stood open.
    void dialog
      .showMessageBox(window, {
        type: 'warning',
        message: 'A sample is still being measured.',
        detail:
          'While Amide is closed it gives no instructions, and files that name no patient will wait in the Inbox. No file is lost.',
        buttons: ['Keep measuring', 'Close Amide'],
        defaultId: 0,
        cancelId: 0,
      })
      .then(({ response }) => {
        isConfirmed = response === 1;
        if (isConfirmed) app.quit();
      });
  });
}
