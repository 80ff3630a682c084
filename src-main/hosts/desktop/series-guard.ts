import { app, type BrowserWindow, dialog, powerSaveBlocker } from 'electron';
import { isMeasuring } from '../../station/bench/glance.ts';
import type { Workspace } from '../../station/workspace.ts';

const CHECK_MS = 5000;

/** While a sample is being measured the computer stays awake, and closing the window asks first. */
export function guardRunningSeries(workspaceNow: () => Workspace | undefined, window: BrowserWindow): void {
  const isBusy = (): boolean => {
    const workspace = workspaceNow();
    return workspace !== undefined && isMeasuring(workspace.station.db);
  };
  let blocker: number | null = null;
  const timer = setInterval(() => {
    if (isBusy()) blocker ??= powerSaveBlocker.start('prevent-display-sleep');
    else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
  }, CHECK_MS);
  window.once('closed', () => clearInterval(timer));

  let isConfirmed = false;
  window.on('close', (event) => {
    if (isConfirmed || !isBusy()) return;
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
