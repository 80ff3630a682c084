import { type ReactNode, useState } from 'react';
import type { ReviewRow, ReviewTest } from '../../src-shared/api/review.ts';
import { MEANINGS } from '../../src-shared/api/signatures.ts';
import { isSigned } from '../../src-shared/lifecycle/test.ts';
import { REPORT_MARKS } from '../../src-shared/report-marks.ts';
import { swapScans, SwapPreview } from '../patients/transfer.tsx';
import { call } from '../station/client.ts';
import { Dialog, ReasonPrompt } from '../ui/dialog.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { asSeen, ChosenSamples, type DecisionProps, SignatureField, testsShown, withTests } from './signing.tsx';

const wasReleased = ({ review }: ReviewTest): boolean => review === 'released' || review === 'amended';

const isReleasedInPart = (row: ReviewRow): boolean =>
  !isSigned(row.review) && row.tests.some(({ review }) => review === 'released');

export function RejectDialog({ rows, onDone, onClose }: DecisionProps): ReactNode {
  const [reason, setReason] = useState('');
  const [password, setPassword] = useState('');
  const [keepReleased, setKeepReleased] = useState(false);
  const chosen = rows.map((row) =>
    withTests(row, ({ isIdle, review }) => !isIdle && !(keepReleased && review === 'released')),
  );
  const tests = testsShown(chosen);
  const what = keepReleased ? formatCount(tests.length, 'test') : formatCount(rows.length, 'specimen');
  const released = tests.filter(wasReleased).length;
  async function run(): Promise<void> {
    await call('review.reject', { samples: rows.map(asSeen), password, reason, keepReleased });
    toast(`${what} rejected.`);
    onDone();
  }
  return (
    <Dialog title={`Reject ${what}`} wide onClose={onClose} action={{ label: 'Sign and reject', run, danger: true }}>
      <ChosenSamples rows={chosen} />
      {rows.every(isReleasedInPart) && (
        <Checkbox
          label="Keep the released results, and reject only the other tests"
          checked={keepReleased}
          onChange={setKeepReleased}
        />
      )}
      {released > 0 && <Notice tone="warn">This withdraws {formatCount(released, 'released result')}.</Notice>}
      <div className="columns">
        <TextField label="Reason" hint="Reported in place of a result." required value={reason} onChange={setReason} />
        <SignatureField
          meaning={released === tests.length ? MEANINGS.withdrawal : MEANINGS.rejection}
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
      {testsShown(rows).some(({ review }) => review === 'released') && (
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
