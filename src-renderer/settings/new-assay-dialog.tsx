import { type ReactNode, useState } from 'react';
import type { AssayQuantity } from '../../src-shared/amounts.ts';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { leadsAmong } from './assay-panel.tsx';
import { PresetChoice } from './presets.tsx';
import { QuantityFields } from './quantity-fields.tsx';

export function NewAssayDialog(props: { onAdded: (id: number) => void; onClose: () => void }): ReactNode {
  const [preset, setPreset] = useState(PROTOCOL_PRESETS[0]);
  const [ownName, setOwnName] = useState<string | null>(null);
  const [quantity, setQuantity] = useState<AssayQuantity | null>(null);
  const leads = leadsAmong(useCall('settings.get', {}).data?.assays ?? []);
  const [leadId, setLeadId] = useState<number | null>(null);
  const lead = leads.find(({ id }) => id === leadId);
  const name = ownName ?? (quantity?.name || (lead ? '' : preset.name));
  async function add(): Promise<void> {
    props.onAdded(
      await call('assays.save', { name, protocol: (lead ?? preset).protocol, quantity, panelId: lead?.id }),
    );
  }
  return (
    <Dialog title="Add an assay" onClose={props.onClose} action={{ label: 'Add', run: add }}>
      {leads.length > 0 && (
        <Select
          label="Measured"
          hint={lead && 'One measurement gives both results. They are signed together, and share a report.'}
          options={[
            { value: null, label: 'On its own' },
            ...leads.map(({ id, name }) => ({ value: id, label: `In a panel with ${name}` })),
          ]}
          value={leadId}
          onChange={setLeadId}
        />
      )}
      {!lead && <PresetChoice value={preset} onChange={setPreset} />}
      <QuantityFields value={quantity} onChange={setQuantity} />
      <TextField label="Name" required value={name} onChange={setOwnName} />
    </Dialog>
  );
}
