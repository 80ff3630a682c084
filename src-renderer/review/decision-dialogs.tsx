import { type ReactNode, useState } from 'react';
import { MEANINGS } from '../../src-shared/api/signatures.ts';
import { REPORT_MARKS } from '../../src-shared/report-marks.ts';
import { swapScans, SwapPreview } from '../patients/transfer.tsx';
import { call } from '../station/client.ts';
import { Dialog, ReasonPrompt } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { asSeen, ChosenSamples, type DecisionProps, SignatureField } from './signing.tsx';

const countReleased = (rows: DecisionProps['rows']): number =>
  rows.filter(({ review }) => review === 'released' || review === 'amended').length;

export function RejectDialog({ rows, onDone, onClose }: DecisionProps): ReactNode {
  const [reason, setReason] = useState('');
  const [password, setPassword] = useState('');
  const what = formatCount(rows.length, 'specimen');
  const released = countReleased(rows);
  async function run(): Promise<void> {
    await call('review.reject', { samples: rows.map(asSeen), password, reason });
    toast(`${what} rejected.`);
    onDone();
  }
  return (
    <Dialog title={`Reject ${what}`} wide onClose={onClose} action={{ label: 'Sign and reject', run, danger: true }}>
      <ChosenSamples rows={rows} />
      {released > 0 && <Notice tone="warn">This withdraws {formatCount(released, 'released result')}.</Notice>}
      <div className="columns">
        <TextField label="Reason" hint="Reported in place of a result." required value={reason} onChange={setReason} />
        <SignatureField
          meaning={released === rows.length ? MEANINGS.withdrawal : MEANINGS.rejection}
          password={password}
          onChange={setPassword}
        />
      </div>
    </Dialog>
  );
}

export function RepeatDialog({ rows, onDone, onClose }: DecisionProps): ReactNode {
  const what = formatCount(rows.length, 'specimen');
  async function confirm(reason: string): Promise<void> {
    await call('review.repeat', { samples: rows.map(asSeen), reason });
    toast(`The Bench now asks for ${what} again.`);
    onDone();
  }
  return (
    <ReasonPrompt
      title={`Measure ${what} again`}
      confirmLabel="Ask for a repeat"
      suggestions={['Indeterminate', 'Unfamiliar spectra', 'A control failed']}
      onConfirm={confirm}
      onClose={onClose}
    >
      <ChosenSamples rows={rows} />
      <p>Nothing is discarded: the earlier measurement is kept, and the repeat gives the result once it is complete.</p>
      {rows.some(({ review }) => review === 'released') && (
        <Notice>
          A released report will say: “{REPORT_MARKS.repeatOpen.text}” After that it is under correction, until you sign
          the amendment.
        </Notice>
      )}
    </ReasonPrompt>
  );
}

export function SwapDialog({ rows, onDone, onClose }: DecisionProps): ReactNode {
  return (
    <ReasonPrompt
      wide
      title="Swap these two"
      confirmLabel="Swap"
      suggestions={['The tubes were mixed up', 'Wrong barcode']}
      onConfirm={(reason) => swapScans(rows, reason).then(onDone)}
      onClose={onClose}
    >
      <p>For two samples that were measured under each other’s ID. The results follow the scans. This can be undone.</p>
      <SwapPreview samples={rows} />
    </ReasonPrompt>
  );
}
