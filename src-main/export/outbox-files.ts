import { mkdir, open, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export interface OutgoingMessage {
  id: number;
  controlId: string;
  text: string;
}

const stagedFile = (staging: string, { controlId }: OutgoingMessage): string => join(staging, `${controlId}.tmp`);

function unless(code: string): (error: NodeJS.ErrnoException) => void {
  return (error) => {
    if (error.code !== code) throw error;
  };
}

/** Makes a folder's entries outlast a power cut. Windows and some shares cannot do this, and have no need to. */
export async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => null);
  await handle?.sync().catch(() => {});
  await handle?.close();
}

/** Writes the messages where no receiver looks, and answers that folder. Doing it again does no harm. */
export async function stageMessages(outbox: string, messages: OutgoingMessage[]): Promise<string> {
  const staging = join(outbox, `.amide-${messages[0].controlId}`);
  // An outbox that is missing is never made anew: it may be a share that has dropped.
  await mkdir(staging).catch(unless('EEXIST'));
  for (const message of messages) await writeFile(stagedFile(staging, message), message.text, { flush: true });
  await syncFolder(staging);
  await syncFolder(outbox);
  return staging;
}

/**
 * Moves staged messages into the outbox. One that has left its staging folder was moved by an earlier try, so this too
 * can be done again. Answers false where that folder is itself gone, and so nothing can be told.
 */
export async function publishMessages(staging: string, messages: OutgoingMessage[]): Promise<boolean> {
  const outbox = dirname(staging);
  for (const message of messages) {
    const name = `${String(message.id).padStart(8, '0')}-${message.controlId}.hl7`;
    await rename(stagedFile(staging, message), join(outbox, name)).catch(async (error: NodeJS.ErrnoException) => {
      unless('ENOENT')(error);
      await stat(outbox);
    });
  }
  await syncFolder(outbox);
  const found = await stat(staging).catch(unless('ENOENT'));
  if (!found) await stat(outbox);
  return found !== undefined;
}

/** For messages that the database never recorded as staged. */
export const discardStaging = (staging: string): Promise<void> => rm(staging, { recursive: true, force: true });

/** Only once the database knows of the delivery. */
export async function removeStaging(staging: string): Promise<void> {
  await rmdir(staging).catch(() => {});
}
