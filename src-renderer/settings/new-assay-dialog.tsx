import { type ReactNode, useState } from 'react';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { call } from '../station/client.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { PresetChoice } from './presets.tsx';

export function NewAssayDialog(props: { onAdded: (id: number) => void; onClose: () => void }): ReactNode {
  const [preset, setPreset] = useState(PROTOCOL_PRESETS[0]);
  const [ownName, setOwnName] = useState<string | null>(null);
  const name = ownName ?? preset.name;
  async function add(): Promise<void> {
    props.onAdded(await call('assays.save', { name, protocol: preset.protocol }));
  }
  return (
    <Dialog title="Add an assay" onClose={props.onClose} action={{ label: 'Add', run: add }}>
      <PresetChoice value={preset} onChange={setPreset} />
      <TextField label="Name" required value={name} onChange={setOwnName} />
    </Dialog>
  );
}
