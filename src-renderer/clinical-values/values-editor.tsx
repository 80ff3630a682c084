import { createContext, type ReactNode, useState } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { ValuesDialog } from './values-dialog.tsx';

export const EditValues = createContext<(sample: SampleDetail) => void>(() => undefined);

/** Keeps the dialog open, on the sample that it was opened for, while the screen behind it moves on to another. */
export function ValuesEditor({ children }: { children: ReactNode }): ReactNode {
  const [editing, setEditing] = useState<SampleDetail | null>(null);
  return (
    <EditValues value={setEditing}>
      {children}
      {editing && <ValuesDialog sample={editing} onClose={() => setEditing(null)} />}
    </EditValues>
  );
}
