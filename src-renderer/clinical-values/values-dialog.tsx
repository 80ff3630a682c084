import { type ReactNode, useState } from 'react';
import type { NeededValue } from '../../src-shared/api/clinical-values.ts';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import {
  type Predictor,
  readValue,
  valueKey,
  whyFarOutside,
  whyUnreadable,
} from '../../src-shared/learn/variables/predictors.ts';
import { labelOfSample } from '../patients/sample-facts.ts';
import { call } from '../station/client.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Choices, Select, TextField } from '../ui/fields.tsx';
import { Notice } from '../ui/status.tsx';

const MOST_SEGMENTS = 3;

function ValueField(props: { predictor: Predictor; value: string; onChange: (value: string) => void }): ReactNode {
  const { predictor, value, onChange } = props;
  // "4" on the way to "45" is no mistake yet.
  const [isTyping, setTyping] = useState(false);
  const { name: label } = predictor;
  if (predictor.kind === 'category') {
    const options = [
      ...predictor.categories.map((each) => ({ value: each, label: each })),
      { value: '', label: 'Not known' },
    ];
    const field = { label, options, onChange, value: readValue(predictor, value) ?? '' };
    return predictor.categories.length > MOST_SEGMENTS ? <Select {...field} /> : <Choices look="segments" {...field} />;
  }
  const farOutside = whyFarOutside(predictor, value);
  const problem =
    value.trim() && (whyUnreadable(predictor, value) ?? (farOutside && `${farOutside} It would get no result.`));
  return (
    <TextField
      {...{ label, value }}
      inputMode="decimal"
      hint={`The model was trained on ${predictor.range.join(' to ')}.`}
      error={isTyping ? null : problem}
      onChange={(text) => {
        setTyping(true);
        onChange(text);
      }}
      onBlur={() => setTyping(false)}
    />
  );
}

export function ValuesDialog({ sample, onClose }: { sample: SampleDetail; onClose: () => void }): ReactNode {
  const { id: sampleId, neededValues, tests } = sample;
  const [typed, setTyped] = useState(neededValues.map(({ value }) => value ?? ''));
  const [reason, setReason] = useState('');
  const isChanged = ({ value }: NeededValue, place: number): boolean =>
    valueKey(value ?? '') !== valueKey(typed[place]);
  const values = neededValues.flatMap((each, place) =>
    isChanged(each, place) ? { name: each.predictor.name, value: typed[place] } : [],
  );
  const isCorrection = neededValues.some((each, place) => each.value !== null && isChanged(each, place));
  const isReleased = tests.some(({ review }) => review === 'released');
  return (
    <Dialog
      title={`Clinical values of ${labelOfSample(sample)}`}
      onClose={onClose}
      action={{
        label: 'Save',
        disabled: values.length === 0,
        run: () => call('values.set', { sampleId, values, reason: (isCorrection && reason.trim()) || undefined }),
      }}
    >
      {neededValues.map(({ predictor }, place) => (
        <ValueField
          key={predictor.name}
          predictor={predictor}
          value={typed[place]}
          onChange={(to) => setTyped(typed.with(place, to))}
        />
      ))}
      {isCorrection && (
        <>
          <Notice tone={isReleased ? 'warn' : 'info'}>
            A result that uses this value gets a new version.
            {isReleased && ' If it was released, it must be signed again, as an amendment.'}
          </Notice>
          <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
        </>
      )}
    </Dialog>
  );
}
