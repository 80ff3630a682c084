import { type ReactNode, use } from 'react';
import type { ReviewRow, ReviewTest, Seen } from '../../src-shared/api/review.ts';
import { PasswordField } from '../accounts/password-fields.tsx';
import { SignedIn } from '../accounts/session.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { DataTable } from '../ui/data-table.tsx';
import { panelBeneath, resultColumns } from './batch-columns.tsx';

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
        columns={resultColumns(rows)}
        beneath={panelBeneath}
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

/** A row that shows only the tests that are about to be signed. */
export const withTests = (row: ReviewRow, isSigned: (test: ReviewTest) => boolean): ReviewRow => ({
  ...row,
  tests: row.tests.map((test) => ({ ...test, isIdle: !isSigned(test) })),
});

export const testsShown = (rows: ReviewRow[]): ReviewTest[] =>
  rows.flatMap(({ tests }) => tests.filter(({ isIdle }) => !isIdle));
