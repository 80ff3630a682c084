import type { CallInput } from '../../../src-shared/api/contract.ts';
import type { PickedFile } from '../../shell/picked-files.ts';
import { call } from '../../station/client.ts';

const CALL_BYTES = 4 * 2 ** 20;
const CALL_PIECES = 100;

/** Hands the files over a little at a time, so that neither the window nor the station is held up. */
export async function uploadFiles(
  files: readonly PickedFile[],
  signal: AbortSignal,
  onSent: (bytes: number) => void,
): Promise<{ upload: string; size: number }> {
  const upload = crypto.randomUUID();
  let pieces: CallInput<'cohorts.upload'>['pieces'] = [];
  let [size, sent] = [0, 0];
  async function send(): Promise<void> {
    await call('cohorts.upload', { upload, pieces });
    signal.throwIfAborted();
    pieces = [];
    onSent((sent = size));
  }
  for (const { path, file } of files) {
    // An empty file is sent too, so that it is refused by name.
    for (let start = 0; start < Math.max(1, file.size); start += CALL_BYTES) {
      const bytes = new Uint8Array(await file.slice(start, start + CALL_BYTES).arrayBuffer());
      pieces.push({ path, bytes });
      size += bytes.length;
      if (size - sent >= CALL_BYTES || pieces.length === CALL_PIECES) await send();
    }
  }
  await send();
  return { upload, size };
}
