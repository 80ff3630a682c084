import { type ReactNode, useState } from 'react';
import {
  describeLoss,
  type LostSignature,
  restoreCautions,
  type RestorePreview,
} from '../../src-shared/api/restore.ts';
import { call } from '../station/client.ts';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { formatDateTime } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';

const COLUMNS: Column<LostSignature>[] = [
  { header: 'Signed', width: '9.5rem', cell: ({ signedAt }) => formatDateTime(signedAt) },
  { header: 'Patient', cell: ({ patient, sample }) => (sample ? `${patient} (${sample})` : (patient ?? 'Not shown')) },
  { header: 'Signature', width: '11.5rem', cell: ({ meaning }) => meaning },
  { header: 'Result', cell: ({ result }) => result },
  { header: 'By', cell: ({ signer }) => signer },
  { header: 'HL7', width: '5.5rem', cell: ({ messageIds }) => (messageIds.length > 0 ? 'Sent' : 'Not sent') },
];

interface RestoreDialogProps {
  path: string;
  preview: RestorePreview;
  onClose: () => void;
}

export function RestoreDialog({ path, preview, onClose }: RestoreDialogProps): ReactNode {
  const { backupAt, problems, lost, knownUntil } = preview;
  const [reason, setReason] = useState('');
  const [despiteProblems, setDespiteProblems] = useState(false);
  const action = {
    label: 'Restore',
    danger: true,
    disabled: !reason.trim() || (problems.length > 0 && !despiteProblems),
    run: () => call('backups.restore', { path, reason, despiteProblems, losing: lost.length }),
  };
  return (
    <Dialog wide={lost.length > 0} title={`Go back to ${formatDateTime(backupAt)}?`} action={action} onClose={onClose}>
      <p>
        {lost.length === 0 && knownUntil === null && 'No signature would be lost. '}
        Later accounts, settings and corrections will be missing, and files still in the export folders are read again.
        The present database is kept.
      </p>
      {lost.length > 0 && (
        <>
          <Notice tone="warn" title={describeLoss(preview)}>
            Sign each again afterwards: a result that was withdrawn or amended will stand as it did before. What was
            sent is not taken back. The audit trail keeps this list.
          </Notice>
          <DataTable
            label="Signatures that would be lost"
            rows={lost.map((signature, place) => ({ ...signature, place }))}
            columns={COLUMNS}
            rowKey={({ place }) => place}
            maxHeight={12}
          />
        </>
      )}
      {restoreCautions(preview).map((caution) => (
        <Notice key={caution} tone="warn">
          <span className="backup-path">{caution}</span>
        </Notice>
      ))}
      {problems.length > 0 && (
        <>
          <Notice tone="bad" title="This backup does not pass its check.">
            {problems[0]}
          </Notice>
          <Checkbox
            label="Restore it although it fails its check"
            checked={despiteProblems}
            onChange={setDespiteProblems}
          />
        </>
      )}
      <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
    </Dialog>
  );
}
