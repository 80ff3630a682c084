import type { ReactNode } from 'react';
import type { Lab } from '../../src-shared/api/lab.ts';
import { TextArea, TextField } from '../ui/fields.tsx';

export function LabFields({ lab, change }: { lab: Lab; change: (part: Partial<Lab>) => void }): ReactNode {
  return (
    <>
      <TextField label="Laboratory name" required value={lab.name} onChange={(name) => change({ name })} />
      <TextArea label="Address" rows={2} value={lab.address} onChange={(address) => change({ address })} />
      <TextField label="Telephone or email" value={lab.contact} onChange={(contact) => change({ contact })} />
    </>
  );
}
