import type { ReactNode } from 'react';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { OptionalNumberField, TextField } from '../ui/fields.tsx';

/** Where a person says that a scan belongs. */
export interface SampleAddress {
  patient: string;
  sample?: string;
  replicate?: number;
}

export function SampleAddressFields({
  value,
  onChange,
}: {
  value: SampleAddress;
  onChange: (address: SampleAddress) => void;
}): ReactNode {
  return (
    <div className="columns three">
      <TextField
        label="Patient ID"
        required
        placeholder="Scan or type"
        {...TAKES_BARCODE}
        value={value.patient}
        onChange={(patient) => onChange({ ...value, patient })}
      />
      <TextField
        label="Sample ID"
        placeholder="Optional"
        {...TAKES_BARCODE}
        value={value.sample ?? ''}
        onChange={(sample) => onChange({ ...value, sample: sample || undefined })}
      />
      <OptionalNumberField
        label="Replicate"
        placeholder="Optional"
        min={1}
        step={1}
        value={value.replicate ?? null}
        onChange={(replicate) => onChange({ ...value, replicate: replicate ?? undefined })}
      />
    </div>
  );
}

export const whyUnknown = (patient: string, mergedInto: string | null): string =>
  mergedInto === null ? `Nobody has the ID ${patient}` : `${patient} was merged into ${mergedInto}`;
