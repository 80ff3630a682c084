import { type ReactNode, useEffect, useState } from 'react';
import { rangeInWords } from '../../src-shared/amounts.ts';
import type { RescreenPreview } from '../../src-shared/api/review.ts';
import { labelOfSample } from '../patients/sample-facts.ts';
import { resultInWords } from '../patients/sample-status.tsx';
import { call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { ErrorNotice, Notice, Progress, StatusBadge } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { ReviewBadge } from './review-badge.tsx';
import { asSeen, type DecisionProps } from './signing.tsx';

const changes = ({ before, after }: RescreenPreview): boolean =>
  before.status !== after.status || resultInWords(before) !== resultInWords(after);

function newRangeOf({ before: { amount: was }, after: { amount: is } }: RescreenPreview): string[] {
  if (!was || !is || rangeInWords(was) === rangeInWords(is)) return [];
  return [`${rangeInWords(was) ?? 'none'} becomes ${rangeInWords(is) ?? 'none'}`];
}

const COLUMNS: Column<RescreenPreview>[] = [
  { header: 'Patient', cell: ({ sample }) => labelOfSample(sample) },
  { header: 'Now', width: '11rem', cell: ({ before }) => <StatusBadge {...before} /> },
  {
    header: 'Would become',
    width: '11rem',
    cell: (one) => (changes(one) ? <StatusBadge {...one.after} /> : 'The same'),
  },
  { header: 'By model', width: '5.5rem', cell: ({ modelVersion }) => modelVersion },
  { header: 'Review', cell: ({ sample }) => <ReviewBadge review={sample.review} /> },
];

const ASSAY_COLUMN: Column<RescreenPreview> = { header: 'Assay', cell: ({ assay }) => assay };

export function RescreenDialog({ rows, onDone, onClose }: DecisionProps): ReactNode {
  const [reason, setReason] = useState('');
  // Asked for once, so that what is confirmed is what was read.
  const {
    data: previews,
    error,
    mutate: preview,
  } = useAction(() => call('review.previewRescreen', { sampleIds: rows.map(({ id }) => id) }));
  useEffect(() => preview(), [preview]);
  const all = previews ?? [];
  const released = all.filter(({ sample }) => sample.review === 'released').length;
  const newRanges = [...new Set(all.flatMap(newRangeOf))];
  async function run(): Promise<void> {
    await call('review.rescreen', {
      samples: all.map(({ sample, modelId }) => ({ ...asSeen(sample), modelId })),
      reason,
    });
    toast(`${formatCount(new Set(all.map(({ sample }) => sample.id)).size, 'sample')} screened again.`);
    onDone();
  }
  return (
    <Dialog
      title="Screen again with the approved model"
      wide
      onClose={onClose}
      action={{ label: 'Screen again', run, disabled: all.length === 0 }}
    >
      <ErrorNotice error={error} />
      {!previews && !error && <Progress label="Working out what would change" />}
      {previews && (
        <>
          <p>
            <strong>
              {all.filter(changes).length} of {formatCount(all.length, 'result')} would change.
            </strong>{' '}
            Each gets a new version, and the earlier one stays.
          </p>
          <div className="panel chosen-samples">
            <DataTable
              label="Preview"
              rows={all.toSorted((a, b) => Number(changes(b)) - Number(changes(a)))}
              columns={rows.some(({ tests }) => tests.length > 1) ? COLUMNS.toSpliced(1, 0, ASSAY_COLUMN) : COLUMNS}
              rowKey={({ sample, modelId }) => `${sample.id} ${modelId}`}
              maxHeight={14}
            />
          </div>
        </>
      )}
      {newRanges.length > 0 && <Notice title="Reference range:">{newRanges.join('; ')}.</Notice>}
      {released > 0 && (
        <Notice tone="warn">{formatCount(released, 'released result')} must then be signed again.</Notice>
      )}
      <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
    </Dialog>
  );
}
