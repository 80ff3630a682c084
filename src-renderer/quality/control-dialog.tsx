import { type ReactNode, useState } from 'react';
import type { Control, ControlKind, ControlSettings } from '../../src-shared/api/quality.ts';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, NumberField, Select, TextField } from '../ui/fields.tsx';

export const KIND_LABELS: Record<ControlKind, string> = { positive: 'Positive', negative: 'Negative', blank: 'Blank' };

const NEW_CONTROL: ControlSettings = {
  code: '',
  kind: 'positive',
  lot: '',
  expectedClass: null,
  replicates: 1,
  required: true,
};

/** Without `control` it adds one. */
export function ControlDialog(props: { assayId: number; control?: Control; onClose: () => void }): ReactNode {
  const { assayId, control, onClose } = props;
  const [edits, setEdits] = useState<Partial<ControlSettings>>({});
  const { code, kind, lot, expectedClass, replicates, required } = { ...(control ?? NEW_CONTROL), ...edits };
  const change = (part: Partial<ControlSettings>): void => setEdits({ ...edits, ...part });
  const assay = useCall('settings.get', {}).data?.assays.find(({ id }) => id === assayId);
  const classes = assay?.models.find(({ id }) => id === assay.modelId)?.classes ?? [];
  const run = (): Promise<void> =>
    call('controls.save', {
      id: control?.id,
      assayId,
      control: { code, kind, lot, expectedClass, replicates, required },
    });
  return (
    <Dialog
      title={control ? `Control ${control.code}` : 'Add a control'}
      onClose={onClose}
      action={{ label: 'Save', run }}
    >
      <div className="columns">
        <TextField
          label="Reserved ID"
          hint="On its barcode, or in its files’ names."
          required
          {...TAKES_BARCODE}
          value={code}
          onChange={(next) => change({ code: next })}
        />
        <TextField
          label="Lot"
          hint="A new lot starts a new chart."
          {...TAKES_BARCODE}
          value={lot}
          onChange={(next) => change({ lot: next })}
        />
        <Select
          label="Kind"
          options={Object.entries(KIND_LABELS).map(([value, label]) => ({ value: value as ControlKind, label }))}
          value={kind}
          onChange={(next) => change({ kind: next, expectedClass: null })}
        />
        <NumberField
          label="Replicates"
          min={1}
          max={20}
          step={1}
          value={replicates}
          onChange={(next) => change({ replicates: next })}
        />
      </div>
      {kind !== 'blank' && (classes.length > 2 || expectedClass !== null) && (
        <Select<string | null>
          label="Must be called"
          options={[
            { value: null, label: kind === 'positive' ? 'The positive class' : 'Any class but the positive one' },
            ...classes.map((label) => ({ value: label, label })),
          ]}
          value={expectedClass}
          onChange={(next) => change({ expectedClass: next })}
        />
      )}
      <Checkbox
        label="Required on every testing day"
        hint="A failed run holds results whether or not this is ticked."
        checked={required}
        onChange={(next) => change({ required: next })}
      />
    </Dialog>
  );
}
