import { FileDown } from 'lucide-react';
import { createContext, type DragEvent, type ReactNode, use, useState } from 'react';
import { attempt, useStationEvents } from '../station/client.ts';
import { useMay } from '../ui/allowed.ts';
import { Button } from '../ui/button.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { fromDrop, type PickedFile } from './picked-files.ts';

const OpenImport = createContext(() => {});

export function ImportButton(): ReactNode {
  return (
    <Button needs="files.import" icon={FileDown} onClick={use(OpenImport)}>
      Import files
    </Button>
  );
}

/** Dropped files, File > Import and the Import buttons all end in one dialog. A screen keeps a drop by preventing its default. */
export function FileImport({ children }: { children: ReactNode }): ReactNode {
  const [files, setFiles] = useState<PickedFile[] | null>(null);
  const [dragging, setDragging] = useState(false);
  const mayImport = useMay('files.import');
  useStationEvents(({ type }) => type === 'menu' && mayImport && setFiles([]));
  const isImport = (event: DragEvent): boolean =>
    mayImport && !event.defaultPrevented && event.dataTransfer.types.includes('Files');

  function allowDrop(event: DragEvent): void {
    if (!isImport(event)) return setDragging(false);
    event.preventDefault();
    setDragging(true);
  }
  function drop(event: DragEvent): void {
    setDragging(false);
    if (!isImport(event)) return;
    event.preventDefault();
    attempt(fromDrop(event.dataTransfer).then(setFiles));
  }

  return (
    <div
      className="drop-zone"
      data-dragging={dragging}
      onDragOver={allowDrop}
      onDragLeave={(event) => setDragging(event.relatedTarget !== null && dragging)}
      onDrop={drop}
    >
      <OpenImport value={() => setFiles([])}>{children}</OpenImport>
      {files && <ImportDialog files={files} onFiles={setFiles} onClose={() => setFiles(null)} />}
    </div>
  );
}
