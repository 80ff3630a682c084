import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app, dialog, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import type { StationEvent } from '../../../src-shared/api/contract.ts';
import { describeFault } from '../../station/status/faults.ts';
import { supportBundle } from '../../station/status/support-bundle.ts';
import type { Workspace } from '../../station/workspace.ts';
import { askToSave } from './file-dialogs.ts';
import type { LoginItem } from './login-item.ts';
import { toggleStrip } from './windows.ts';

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

export function installMenu(
  workspace: Workspace,
  loginItem: LoginItem,
  tellWindow: (event: StationEvent) => void,
): void {
  const file: MenuItemConstructorOptions[] = [
    { label: 'Import…', accelerator: 'CmdOrCtrl+O', click: () => tellWindow({ type: 'menu', command: 'import' }) },
    SEPARATOR,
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
    { label: 'Bench Strip', accelerator: 'CmdOrCtrl+B', click: toggleStrip },
    SEPARATOR,
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ];
  const help: MenuItemConstructorOptions[] = [
    command('Save Support Bundle…', () => saveSupportBundle(workspace)),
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
