import { type ReactNode, useState } from 'react';
import type { Folder, SettingsView } from '../../src-shared/api/settings.ts';
import { call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';

/** An instrument is renamed through any one of its folders. */
function RenameDialog({ folder, onClose }: { folder: Folder; onClose: () => void }): ReactNode {
  const [instrument, setInstrument] = useState(folder.instrument);
  const { id, path, assayId, unit, pattern, readTitles } = folder;
  const run = (): Promise<void> =>
    call('folders.update', { id, folder: { path, assayId, unit, pattern, readTitles, instrument } });
  return (
    <Dialog title={`Rename ${folder.instrument}`} action={{ label: 'Rename', run }} onClose={onClose}>
      <TextField label="Instrument name" required value={instrument} onChange={setInstrument} />
      <p>The name is only a label. Its samples, controls and verified models stay with it.</p>
      <p className="muted">If the instrument itself was replaced, edit its folder and choose “A new instrument”.</p>
    </Dialog>
  );
}

export function InstrumentList({ instruments, folders }: Pick<SettingsView, 'instruments' | 'folders'>): ReactNode {
  const [renaming, setRenaming] = useState<Folder | null>(null);
  const rows = instruments.map(({ id, name }) => ({
    name,
    own: folders.filter(({ instrumentId, watched }) => watched && instrumentId === id),
  }));
  if (rows.length === 0) return null;
  return (
    <Panel title="Instruments" subtitle="Each has its own samples, controls and verified models." flush>
      <PlainTable
        label="Instruments"
        rows={rows}
        columns={[
          { header: 'Name', cell: ({ name }) => <strong>{name}</strong> },
          { header: 'Watched', cell: ({ own }) => (own.length > 0 ? formatCount(own.length, 'folder') : 'No folder') },
          {
            header: 'Actions',
            width: '11rem',
            cell: ({ name, own }) =>
              own.length > 0 && (
                <Button size="small" aria-label={`Rename ${name}`} onClick={() => setRenaming(own[0])}>
                  Rename
                </Button>
              ),
          },
        ]}
      />
      {renaming && <RenameDialog folder={renaming} onClose={() => setRenaming(null)} />}
    </Panel>
  );
}
