import type { ReactNode } from 'react';
import { type AssayQuantity, NO_RANGE, type ReferenceRange } from '../../src-shared/amounts.ts';
import { DecimalField } from '../ui/decimal-field.tsx';
import { Choices, TextField } from '../ui/fields.tsx';

interface QuantityFieldsProps {
  /** Null for a class. */
  value: AssayQuantity | null;
  onChange: (value: AssayQuantity | null) => void;
}

const KINDS = [
  { value: false, label: 'A class' },
  { value: true, label: 'A quantity' },
];

function Details({ value, onChange }: QuantityFieldsProps & { value: AssayQuantity }): ReactNode {
  const { name, unit, referenceRange } = value;
  const limit = (end: keyof ReferenceRange, label: string): ReactNode => (
    <DecimalField
      label={label}
      unit={unit}
      placeholder="None"
      value={referenceRange[end]}
      onChange={(number) => onChange({ ...value, referenceRange: { ...referenceRange, [end]: number } })}
    />
  );
  return (
    <>
      <div className="columns">
        <TextField
          label="Quantity"
          placeholder="Such as Glucose"
          required
          value={name}
          onChange={(name) => onChange({ ...value, name })}
        />
        <TextField
          label="Unit"
          placeholder="Such as mmol/L"
          value={unit}
          onChange={(unit) => onChange({ ...value, unit })}
        />
      </div>
      <div className="columns">
        {limit('low', 'Reference range from')}
        {limit('high', 'Reference range to')}
      </div>
      <p className="field-hint">
        A value outside the range is flagged low or high. A new range applies to results that are not yet signed. To
        correct a released one, use Screen again in Review.
      </p>
    </>
  );
}

export function QuantityFields({ value, onChange }: QuantityFieldsProps): ReactNode {
  return (
    <>
      <Choices
        label="It reports"
        look="segments"
        options={KINDS}
        value={value !== null}
        onChange={(isQuantity) => onChange(isQuantity ? { name: '', unit: '', referenceRange: NO_RANGE } : null)}
      />
      {value && <Details value={value} onChange={onChange} />}
    </>
  );
}
