import { Menu } from 'electron';
import type { StationEvent } from '../../../src-shared/api/contract.ts';
import { toggleStrip } from './windows.ts';

export function installMenu(tellWindow: (event: StationEvent) => void): void {
  const importFiles = (): void => tellWindow({ type: 'menu', command: 'import' });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      {
        label: '&File',
        submenu: [
          { label: 'Import…', accelerator: 'CmdOrCtrl+O', click: importFiles },
          { type: 'separator' },
          { role: 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          { label: 'Bench Strip', accelerator: 'CmdOrCtrl+B', click: toggleStrip },
          { type: 'separator' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
      { label: '&Help', submenu: [{ role: 'about' }] },
    ]),
  );
}
