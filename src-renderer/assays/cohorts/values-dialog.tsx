import { type ReactNode, useState } from 'react';
import { withUnit } from '../../../src-shared/amounts.ts';
import type { DiagnosisRow } from '../../../src-shared/api/cohorts.ts';
import { labelOf } from '../../../src-shared/identifiers.ts';
import { isReferenceValue, referenceValue } from '../../../src-shared/learn/reference-values.ts';
import type { Quantity } from '../../../src-shared/quantity.ts';
import { headingOf } from '../../../src-shared/formats/tables/quantity-headings.ts';
import { call } from '../../station/client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { type Entering, ReplacementNotice } from './diagnosis-dialog.tsx';

const isWrong = (text: string): boolean => text.trim() !== '' && !isReferenceValue(text);

/** As the station keeps it. An empty field clears it. */
const labelFor = (text: string): string | null => (isReferenceValue(text) ? String(referenceValue(text)) : null);

/** A field for each sample, so that a list can be typed straight down. */
export function ValuesDialog({
  assay,
  quantity,
  samples,
  onEntered,
  onClose,
}: Entering & { quantity: Quantity }): ReactNode {
  const [typed, setTyped] = useState(() => samples.map(({ label }) => label ?? ''));
  const changes = samples.flatMap((sample, i): [DiagnosisRow, string | null][] =>
    isWrong(typed[i]) || labelFor(typed[i]) === sample.label ? [] : [[sample, labelFor(typed[i])]],
  );
  async function run(): Promise<void> {
    for (const [{ sampleId }, label] of changes)
      await call('diagnoses.set', { assayId: assay.id, sampleIds: [sampleId], label });
    onEntered();
  }
  return (
    <Dialog
      title={`Reference ${samples.length === 1 ? 'value' : `values of ${formatCount(samples.length, 'sample')}`}`}
      onClose={onClose}
      action={{ label: 'Save', disabled: changes.length === 0 || typed.some(isWrong), run }}
    >
      <p>
        <strong>{headingOf(quantity)}</strong> by the reference method, never Amide’s own result. An empty field means
        no value.
      </p>
      <div className={samples.length > 1 ? 'columns' : undefined}>
        {samples.map((sample, i) => (
          <TextField
            key={sample.sampleId}
            label={labelOf(sample)}
            inputMode="decimal"
            value={typed[i]}
            onChange={(text) => setTyped(typed.with(i, text))}
            error={isWrong(typed[i]) ? 'Enter a number. A limit such as <0.5 is not a value.' : null}
            // 1,250 must not pass unseen as 1.25.
            hint={typed[i].includes(',') && `Read as ${withUnit(labelFor(typed[i]) ?? '', quantity.unit)}.`}
          />
        ))}
      </div>
      <ReplacementNotice assay={assay} count={changes.filter(([{ label }]) => label !== null).length} />
    </Dialog>
  );
}
