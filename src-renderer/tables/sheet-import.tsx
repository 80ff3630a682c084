import { type ComponentProps, type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import type { ImportPreview, TableChoices } from '../../src-shared/api/tables.ts';
import { checkFileSize, MAX_SHEET_BYTES } from '../../src-shared/formats/limits.ts';
import { attempt, bytesOf } from '../station/client.ts';
import { FileButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ImportPreviewPane } from './import-preview.tsx';
import { usePreview } from './use-preview.ts';

interface Sheet {
  bytes: Uint8Array;
  choices: TableChoices;
}

interface SheetImport {
  preview: (sheet: Sheet) => Promise<ImportPreview>;
  store: (sheet: Sheet) => Promise<unknown>;
}

interface Picked {
  name: string;
  /** Read once, so that what is stored is what was shown, even if the file changes. */
  bytes: Uint8Array;
}

function SheetDialog({
  name,
  bytes,
  preview,
  store,
  onClose,
}: SheetImport & Picked & { onClose: () => void }): ReactNode {
  const previewing = usePreview((choices) => preview({ bytes, choices }));
  const { choices, isReady } = previewing;
  return (
    <Dialog
      wide="widest"
      title={`Import ${name}`}
      onClose={onClose}
      action={{ label: 'Import', disabled: !isReady, run: () => store({ bytes, choices }) }}
    >
      <ImportPreviewPane {...previewing} />
    </Dialog>
  );
}

/** Picks a worklist, or a sheet of diagnoses or details, and shows what would be imported. */
export function SheetImportButton({
  preview,
  store,
  ...button
}: SheetImport & Omit<ComponentProps<typeof FileButton>, 'onFiles'>): ReactNode {
  const [picked, setPicked] = useState<Picked | null>(null);
  async function pick([file]: File[]): Promise<void> {
    checkFileSize(file.size, MAX_SHEET_BYTES);
    setPicked({ name: file.name, bytes: await bytesOf(file) });
  }
  return (
    <>
      <FileButton {...button} onFiles={(files) => attempt(pick(files))} />
      {/* Beside the button it would take the styles of a toolbar or an empty list. */}
      {picked &&
        createPortal(<SheetDialog {...{ preview, store, ...picked }} onClose={() => setPicked(null)} />, document.body)}
    </>
  );
}
