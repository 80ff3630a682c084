import { type ReactNode, useEffect } from 'react';
import type { CheckChange, InstrumentCheck } from '../../src-shared/api/instrument-checks.ts';
import { describeMove, effectOf } from '../../src-shared/standards/axis-correction.ts';
import type { CheckDecision } from '../../src-shared/standards/judge-checks.ts';
import { labelOfSample } from '../patients/sample-facts.ts';
import { resultInWords } from '../patients/sample-status.tsx';
import { ReviewBadge } from '../review/review-badge.tsx';
import { call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { ReasonPrompt } from '../ui/dialog.tsx';
import { formatCount, formatDateTime } from '../ui/format.ts';
import { ErrorNotice, Notice, Progress, StatusBadge } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';

const WORDING = {
  voided: {
    verb: 'Void',
    effect: 'It stays on record, and corrects nothing. Samples that it corrected fall back on the check before it.',
    reasons: ['Measured on another instrument', 'The standard was badly placed', 'The standard is damaged'],
  },
  accepted: {
    verb: 'Accept',
    effect: 'It corrects the samples measured after it, and later checks are judged against it.',
    reasons: ['The instrument was serviced', 'Confirmed by a second check', 'A new piece of the standard'],
  },
};

const differs = ({ before, after }: CheckChange): boolean => resultInWords(before) !== resultInWords(after);

function correctionAfter({ correction }: CheckChange): string {
  return correction && !correction.isWithheld && effectOf(correction) ? describeMove(correction) : 'None';
}

const COLUMNS: Column<CheckChange>[] = [
  { header: 'Sample', cell: ({ sample, test }) => [labelOfSample(sample), test].filter(Boolean).join(': ') },
  { header: 'Now', cell: ({ before }) => <StatusBadge {...before} /> },
  { header: 'Would become', cell: (one) => (differs(one) ? <StatusBadge {...one.after} /> : 'The same') },
  { header: 'New correction', cell: (one) => <span title={correctionAfter(one)}>{correctionAfter(one)}</span> },
  { header: 'Review', cell: ({ sample }) => (sample.isControl ? 'A control' : <ReviewBadge review={sample.review} />) },
];

export function CheckDecisionDialog(props: {
  check: InstrumentCheck;
  decision: CheckDecision['decision'];
  onClose: () => void;
}): ReactNode {
  const { check, decision, onClose } = props;
  const { verb, effect, reasons } = WORDING[decision];
  const proposal = { id: check.id, decision };
  // Asked for once, so that what is confirmed is what was read.
  const { data: preview, error, mutate } = useAction(() => call('checks.previewDecision', proposal));
  useEffect(() => mutate(), [mutate]);
  const { total = 0, released = 0, changes = [] } = preview ?? {};
  async function decide(reason: string): Promise<void> {
    await call('checks.decide', { ...proposal, reason, released });
    toast(`The check is ${decision}.${total > 0 ? ` ${formatCount(total, 'sample')} screened again.` : ''}`);
  }
  return (
    <ReasonPrompt
      title={`${verb} the check of ${formatDateTime(check.time)}`}
      confirmLabel={`${verb} the check`}
      wide
      danger={decision === 'voided'}
      disabled={!preview}
      suggestions={reasons}
      onConfirm={decide}
      onClose={onClose}
    >
      <p>{effect}</p>
      <ErrorNotice error={error} />
      {!preview && !error && <Progress label="Working out what would change" />}
      {preview && total === 0 && <strong>No result changes.</strong>}
      {total > 0 && (
        <>
          <p>
            <strong>
              {formatCount(total, 'result')} would be screened again, and {changes.filter(differs).length}
              {total > changes.length && ` of the ${changes.length} tried`} would get another answer.
            </strong>{' '}
            Each gets a new version, and the earlier one stays.
          </p>
          <div className="panel check-changes">
            <DataTable
              label="Preview"
              rows={changes.toSorted((a, b) => Number(differs(b)) - Number(differs(a)))}
              columns={COLUMNS}
              rowKey={({ sample }) => sample.id}
              maxHeight={11}
            />
          </div>
        </>
      )}
      {released > 0 && (
        <Notice tone="warn">{formatCount(released, 'released result')} must then be signed again, in Review.</Notice>
      )}
    </ReasonPrompt>
  );
}
