import { type ReactNode, useState } from 'react';
import type { BenchTest, Control, ControlKind, ControlSettings } from '../../src-shared/api/quality.ts';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { call } from '../station/client.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, NumberField, Select, TextField } from '../ui/fields.tsx';
import { ControlTargets } from './control-targets.tsx';

/** Where no test calls a class, the two kinds are two levels. */
export function kindLabels(tests: BenchTest[]): Record<ControlKind, string> {
  return tests.every(({ quantity }) => quantity)
    ? { positive: 'Abnormal level', negative: 'Normal level', blank: 'Blank' }
    : { positive: 'Positive', negative: 'Negative', blank: 'Blank' };
}

const NEW_CONTROL: ControlSettings = {
  code: '',
  kind: 'positive',
  lot: '',
  expectedClass: null,
  targets: [],
  replicates: 1,
  required: true,
};

/** Without `control` it adds one. */
export function ControlDialog(props: {
  assayId: number;
  tests: BenchTest[];
  control?: Control;
  onClose: () => void;
}): ReactNode {
  const { assayId, tests, control, onClose } = props;
  const [edits, setEdits] = useState<Partial<ControlSettings>>({});
  const { code, kind, lot, expectedClass, targets, replicates, required } = { ...(control ?? NEW_CONTROL), ...edits };
  const settings = { code, kind, lot, expectedClass, targets, replicates, required };
  const change = (part: Partial<ControlSettings>): void => setEdits({ ...edits, ...part });
  const run = (): Promise<void> => call('controls.save', { id: control?.id, assayId, control: settings });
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
          hint={`A new lot starts a new chart.${targets.some(({ value }) => value !== null) ? ' Check its targets.' : ''}`}
          {...TAKES_BARCODE}
          value={lot}
          onChange={(next) => change({ lot: next })}
        />
        <Select
          label="Kind"
          options={Object.entries(kindLabels(tests)).map(([value, label]) => ({ value: value as ControlKind, label }))}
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
      {kind !== 'blank' && <ControlTargets assayId={assayId} control={settings} onChange={change} />}
      <Checkbox
        label="Required on every testing day"
        hint="A failed run holds results whether or not this is ticked."
        checked={required}
        onChange={(next) => change({ required: next })}
      />
    </Dialog>
  );
}
