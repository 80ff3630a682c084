import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app, dialog, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { describeFault } from '../../station/status/faults.ts';
import { supportBundle } from '../../station/status/support-bundle.ts';
import type { Workspace } from '../../station/workspace.ts';
import { askToSave } from './file-dialogs.ts';
import type { LoginItem } from './login-item.ts';
import { tellWindows, toggleStrip } from './windows.ts';

const SEPARATOR = { type: 'separator' } as const;

async function saveSupportBundle({ station }: Workspace): Promise<void> {
  const path = await askToSave('amide-support.json');
  if (path) await writeFile(path, supportBundle(station.db, station.watches, station.options.dataFolder));
}

async function showLicences(): Promise<void> {
  // Other programs cannot open a file inside the app's archive.
  const copy = join(app.getPath('userData'), 'Third-party licences.txt');
  await copyFile(join(import.meta.dirname, '../THIRD-PARTY-LICENCES.txt'), copy);
  await shell.openPath(copy);
}

function command(label: string, work: () => Promise<void>): MenuItemConstructorOptions {
  const report = (error: unknown): Promise<unknown> =>
    dialog.showMessageBox({ type: 'error', message: describeFault(error) });
  return { label, click: () => void work().catch(report) };
}

/** A seat has no workspace, and none of the commands that need one. */
export function installMenu(workspace: Workspace | null, loginItem: LoginItem): void {
  const onStation = (...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] => (workspace ? items : []);
  const file: MenuItemConstructorOptions[] = [
    ...onStation(
      { label: 'Import…', accelerator: 'CmdOrCtrl+O', click: () => tellWindows({ type: 'menu', command: 'import' }) },
      SEPARATOR,
    ),
    {
      label: 'Start Amide at Login (This Account Only)',
      type: 'checkbox',
      // From a checkout, the program to start would be a bare Electron.
      enabled: app.isPackaged,
      checked: loginItem.isOn,
      click: ({ checked }) => loginItem.set(checked),
    },
    SEPARATOR,
    { role: 'quit' },
  ];
  const view: MenuItemConstructorOptions[] = [
    ...onStation({ label: 'Bench Strip', accelerator: 'CmdOrCtrl+B', click: toggleStrip }, SEPARATOR),
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ];
  const help: MenuItemConstructorOptions[] = [
    ...(workspace ? [command('Save Support Bundle…', () => saveSupportBundle(workspace))] : []),
    command('Third-Party Licences', showLicences),
    SEPARATOR,
    { role: 'about' },
  ];
  app.setAboutPanelOptions({
    applicationName: 'Amide',
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: view },
      { label: '&Help', submenu: help },
    ]),
  );
}
