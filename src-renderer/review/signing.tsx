import { type ReactNode, use } from 'react';
import type { ReviewRow, Seen } from '../../src-shared/api/review.ts';
import { PasswordField } from '../accounts/password-fields.tsx';
import { SignedIn } from '../accounts/session.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { DataTable } from '../ui/data-table.tsx';
import { PATIENT_AND_RESULT } from './batch-columns.tsx';

export interface DecisionProps {
  /** As they were when the dialog opened. What is shown in it is what is sent. */
  rows: ReviewRow[];
  onDone: () => void;
  onClose: () => void;
}

export const asSeen = ({ id, resultIds, detailsVersion }: Seen): Seen => ({ id, resultIds, detailsVersion });

export function ChosenSamples({ rows }: { rows: ReviewRow[] }): ReactNode {
  return (
    <div className="panel chosen-samples">
      <DataTable
        label="Chosen samples"
        rows={rows}
        columns={PATIENT_AND_RESULT}
        rowKey={({ id }) => id}
        maxHeight={12}
      />
    </div>
  );
}

export function SignatureField(props: {
  meaning: string;
  password: string;
  onChange: (password: string) => void;
}): ReactNode {
  const signs = `Signed by ${use(SignedIn)?.name} as “${props.meaning}”.`;
  if (use(SimulatedData)) return <p className="muted">{signs} The simulation needs no password.</p>;
  return <PasswordField label="Your password" hint={signs} value={props.password} onChange={props.onChange} />;
}
