import { Files, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MAX_FILE_BYTES } from '../../src-shared/formats/limits.ts';
import { listed } from '../../src-shared/formats/refusals.ts';
import { bytesOf, call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { FileButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { ErrorNotice, Notice, Progress } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { importBatches } from './import-batches.ts';
import { fromFileInput, type PickedFile } from './picked-files.ts';

const NAMES_SHOWN = 3;

const names = (files: readonly PickedFile[]): string =>
  listed(
    files.map(({ path }) => path),
    NAMES_SHOWN,
  );

export function ImportDialog(props: {
  files: PickedFile[];
  onFiles: (files: PickedFile[]) => void;
  onClose: () => void;
}): ReactNode {
  const { data: settings, error } = useCall('settings.get', {});
  const [chosenId, setChosenId] = useState<number | null>(null);
  const [sent, setSent] = useState<number | null>(null);
  const folders = settings?.folders.toSorted((left, right) => Number(right.watched) - Number(left.watched)) ?? [];
  const folder = folders.find(({ id }) => id === chosenId) ?? folders.at(0);
  const files = props.files.filter(({ file }) => file.size <= MAX_FILE_BYTES);
  const tooLarge = props.files.filter(({ file }) => file.size > MAX_FILE_BYTES);
  const pick = (picked: File[]): void => props.onFiles(fromFileInput(picked));

  async function send(folderId: number, closed: AbortSignal): Promise<void> {
    const totals = { filed: 0, duplicates: 0, waiting: 0 };
    let count = 0;
    setSent(0);
    for (const batch of importBatches(files)) {
      const read = batch.map(async ({ path, file }) => ({
        path,
        modifiedAt: file.lastModified,
        bytes: await bytesOf(file),
      }));
      const input = { folderId, files: await Promise.all(read) };
      if (closed.aborted) break;
      const answer = await call('files.import', input);
      for (const key of ['filed', 'duplicates', 'waiting'] as const) totals[key] += answer[key];
      setSent((count += batch.length));
    }
    const stopped = count < files.length ? `Stopped after ${count} of ${files.length} files: ` : '';
    toast(
      `${stopped}${formatCount(totals.filed, 'scan')} filed, ${totals.duplicates} already known, ${totals.waiting} in the Inbox.`,
      {
        tone: stopped || totals.waiting > 0 ? 'warn' : 'good',
      },
    );
  }

  return (
    <Dialog
      title="Import files"
      onClose={props.onClose}
      action={
        folder && {
          label: 'Import',
          disabled: files.length === 0,
          canStop: true,
          run: (closed) => send(folder.id, closed),
        }
      }
    >
      <ErrorNotice error={error} />
      {settings && !folder && (
        <Notice>Set up an instrument on the Bench first: its settings say how to read the files.</Notice>
      )}
      {folder && (
        <>
          <div className="row">
            <FileButton icon={Files} multiple onFiles={pick}>
              Choose files
            </FileButton>
            <FileButton icon={Folder} folder onFiles={pick}>
              Choose a folder
            </FileButton>
          </div>
          <p>
            {files.length > 0 ? (
              <strong>{formatCount(files.length, 'file')}: </strong>
            ) : (
              'Or drop them anywhere on the window.'
            )}
            {names(files)}
          </p>
          {tooLarge.length > 0 && (
            <Notice tone="warn">Left out as too large to be a spectrum: {names(tooLarge)}</Notice>
          )}
          <Select
            label="Read them as exports of"
            hint="Imported files are identified by their names or titles, never by the sample on the bench."
            value={folder.id}
            onChange={setChosenId}
            options={folders.map(({ id, instrument, assayId }) => ({
              value: id,
              label: `${instrument}: ${settings?.assays.find((assay) => assay.id === assayId)?.name}`,
            }))}
          />
          {sent !== null && (
            <Progress label="Importing" fraction={sent / files.length} note={`${sent} of ${files.length}`} />
          )}
        </>
      )}
    </Dialog>
  );
}
