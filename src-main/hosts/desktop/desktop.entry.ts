import { hash } from 'node:crypto';
import { app, BrowserWindow, dialog, ipcMain } from 'electron';
import type { StationEvent } from '../../../src-shared/api/contract.ts';
import { describeFault } from '../../station/status/faults.ts';
import { type HostHandlers, Workspace } from '../../station/workspace.ts';
import { dataArgument, dataFolderOf } from '../data-location.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';
import { reportCrashes } from './crashes.ts';
import { askToOpen, askWhereDownloadsGo } from './file-dialogs.ts';
import { isOurPage, lockDownApp, lockDownSession } from './lockdown.ts';
import { LoginItem } from './login-item.ts';
import { installMenu } from './menu.ts';
import { printToPdf } from './print.ts';
import { chooseBackup, openOrRestore } from './recovery.ts';
import { guardRunningSeries } from './series-guard.ts';
import { spawnUtilityProcess } from './utility-process.ts';
import { openMainWindow, toggleStrip } from './windows.ts';

const chosenData = dataArgument(process.argv) || process.env.AMIDE_DATA;
const dataFolder = dataFolderOf(chosenData);

function desktopHandlers(window: () => BrowserWindow): HostHandlers {
  return {
    'host.describe': () => ({ kind: 'desktop' }),
    'host.chooseFolder': () =>
      askToOpen('folder', { title: 'Choose a folder', properties: ['openDirectory'] }, window()),
    'host.chooseBackup': () => chooseBackup(window()),
    'host.toggleStrip': toggleStrip,
  };
}

function tellWindows(event: StationEvent): void {
  for (const { webContents } of BrowserWindow.getAllWindows()) webContents.send(EVENT_CHANNEL, event);
}

async function run(): Promise<void> {
  lockDownSession();
  askWhereDownloadsGo();
  const options = { dataFolder, spawnProcess: spawnUtilityProcess, printToPdf };
  const host = desktopHandlers(() => window);
  const workspace = await openOrRestore(options, () => new Workspace(options, host));
  if (!workspace) return app.exit(1);
  workspace.on('event', tellWindows);
  // The strip is a part of the main window's seat, and locks with it.
  const connection = workspace.connect();
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name: unknown, input: unknown) => {
    if (!senderFrame || !isOurPage(senderFrame.url)) throw new Error('Only Amide’s own page may call the station.');
    return connection.answer(name, input);
  });
  installMenu(workspace, new LoginItem(chosenData ? [`--data=${dataFolder}`] : []), tellWindows);
  const window = openMainWindow();
  guardRunningSeries(workspace, window);
  reportCrashes(workspace);
  window.once('closed', () => app.quit());
  app.once('will-quit', () => workspace.close());
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
}

// A station with data of its own is another instance, and so needs a profile of its own.
if (chosenData) app.setPath('userData', `${app.getPath('userData')}-${hash('sha256', dataFolder).slice(0, 12)}`);
if (app.requestSingleInstanceLock()) {
  lockDownApp();
  app
    .whenReady()
    .then(run)
    .catch((error) => {
      console.error(error);
      dialog.showErrorBox('Amide cannot start', describeFault(error));
      app.exit(1);
    });
} else {
  app.quit();
}
