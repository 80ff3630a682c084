import { dirname, extname, join } from 'node:path';
import { type BrowserWindow, dialog, type OpenDialogOptions, type SaveDialogOptions, session } from 'electron';
import { z } from 'zod';
import { recall, remember } from './preferences.ts';

/** Left alone, Electron opens every dialog in Downloads. Each kind here opens where it was last used. */
type Purpose = 'save' | 'backup' | 'folder';

const lastFolder = (purpose: Purpose): string | undefined => recall(`last-${purpose}`, z.string());
const rememberFolderOf = (purpose: Purpose, path: string): void => remember(`last-${purpose}`, dirname(path));

function saveOptions(name: string): SaveDialogOptions {
  const extension = extname(name).slice(1);
  return {
    title: `Save ${name}`,
    defaultPath: join(lastFolder('save') ?? '', name),
    // With a filter, Windows puts the extension back on a name that was typed without it.
    filters: extension ? [{ name: `${extension.toUpperCase()} files`, extensions: [extension] }] : [],
  };
}

/** Null if the dialog was cancelled. */
export async function askToSave(name: string): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(saveOptions(name));
  if (canceled) return null;
  rememberFolderOf('save', filePath);
  return filePath;
}

/** Null if the dialog was cancelled. */
export async function askToOpen(
  purpose: Purpose,
  options: OpenDialogOptions,
  parent?: BrowserWindow,
): Promise<string | null> {
  const whole = { ...options, defaultPath: lastFolder(purpose) };
  const { filePaths } = await (parent ? dialog.showOpenDialog(parent, whole) : dialog.showOpenDialog(whole));
  const path = filePaths.at(0) ?? null;
  if (path) rememberFolderOf(purpose, path);
  return path;
}

/** The page saves a file as a download, whose dialog would otherwise be titled with its `blob:` address. */
export function askWhereDownloadsGo(): void {
  session.defaultSession.on('will-download', (_, item) => {
    item.setSaveDialogOptions(saveOptions(item.getFilename()));
    item.once('done', (_event, state) => {
      if (state === 'completed') rememberFolderOf('save', item.getSavePath());
    });
  });
}
