import { sum } from 'd3-array';
import { useEffect, useRef, useState } from 'react';
import type { CallInput } from '../../../src-shared/api/contract.ts';
import { checkFileSize, MAX_TABLE_BYTES } from '../../../src-shared/formats/limits.ts';
import type { PickedFile } from '../../shell/picked-files.ts';
import { call } from '../../station/client.ts';

type Uploaded = CallInput<'cohorts.hasUpload'>;

const CALL_BYTES = 4 * 2 ** 20;
const CALL_PIECES = 100;

/** Hands the files over a little at a time, so that neither the window nor the station is held up. */
async function uploadFiles(
  files: readonly PickedFile[],
  signal: AbortSignal,
  onSent: (bytes: number) => void,
): Promise<Uploaded> {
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

/** The picked folder's own name is no part of a pattern. */
function insideTopFolder(files: PickedFile[]): PickedFile[] {
  const top = `${files[0].path.split('/')[0]}/`;
  if (!files.every(({ path }) => path.startsWith(top))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(top.length), file }));
}

/** `uploaded` sends the files once, and again if the station has let them go. `copied` is the share sent so far. */
export function useUpload(files: PickedFile[]): { uploaded: () => Promise<Uploaded>; copied: number | null } {
  const [copied, setCopied] = useState<number | null>(null);
  const latest = useRef<Promise<Uploaded | null>>(null);
  const closed = useRef(new AbortController());
  useEffect(() => {
    const controller = (closed.current = new AbortController());
    return () => controller.abort();
  }, []);

  async function after(earlier: Uploaded | null): Promise<Uploaded> {
    if (earlier && (await call('cohorts.hasUpload', earlier))) return earlier;
    const total = sum(files, ({ file }) => file.size);
    checkFileSize(total, MAX_TABLE_BYTES);
    const sending = uploadFiles(insideTopFolder(files), closed.current.signal, (sent) => setCopied(sent / total));
    return sending.finally(() => setCopied(null));
  }

  function uploaded(): Promise<Uploaded> {
    const next = (latest.current ?? Promise.resolve(null)).then(after);
    latest.current = next.catch(() => null);
    return next;
  }
  return { uploaded, copied };
}
