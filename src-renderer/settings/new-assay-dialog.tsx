import { type ReactNode, useState } from 'react';
import type { AssayQuantity } from '../../src-shared/amounts.ts';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { call } from '../station/client.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { PresetChoice } from './presets.tsx';
import { QuantityFields } from './quantity-fields.tsx';

export function NewAssayDialog(props: { onAdded: (id: number) => void; onClose: () => void }): ReactNode {
  const [preset, setPreset] = useState(PROTOCOL_PRESETS[0]);
  const [ownName, setOwnName] = useState<string | null>(null);
  const [quantity, setQuantity] = useState<AssayQuantity | null>(null);
  const name = ownName ?? (quantity?.name || preset.name);
  async function add(): Promise<void> {
    props.onAdded(await call('assays.save', { name, protocol: preset.protocol, quantity }));
  }
  return (
    <Dialog title="Add an assay" onClose={props.onClose} action={{ label: 'Add', run: add }}>
      <PresetChoice value={preset} onChange={setPreset} />
      <QuantityFields value={quantity} onChange={setQuantity} />
      <TextField label="Name" required value={name} onChange={setOwnName} />
    </Dialog>
  );
}
