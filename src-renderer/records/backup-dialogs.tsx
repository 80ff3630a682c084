import { ArchiveRestore, BookOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PasswordField } from '../accounts/password-fields.tsx';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { FolderField } from '../settings/folder-field.tsx';
import { call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, ReasonPrompt } from '../ui/dialog.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { Notice } from '../ui/status.tsx';

interface BackupDialogProps {
  file: ReactNode;
  path: string;
  onClose: () => void;
}

function RestoreDialog({ file, path, onClose }: BackupDialogProps): ReactNode {
  const [despiteProblems, setDespiteProblems] = useState(false);
  const [failedPath, setFailedPath] = useState<string>();
  async function restore(reason: string): Promise<void> {
    await call('backups.restore', { path, reason, despiteProblems }).catch((error: Error) => {
      setFailedPath(path);
      throw error;
    });
  }
  return (
    <ReasonPrompt danger title="Restore a backup" confirmLabel="Restore" onConfirm={restore} onClose={onClose}>
      <Notice tone="warn" title="This station goes back to the moment of the backup.">
        Later signatures, accounts and settings will be missing, and files still in the export folders are read again.
        The present database is kept. No HL7 message is sent again, but a result that you sign anew makes a new one.
      </Notice>
      {file}
      {(failedPath === path || despiteProblems) && (
        <Checkbox
          label="Restore it even if it fails its check"
          checked={despiteProblems}
          onChange={setDespiteProblems}
        />
      )}
    </ReasonPrompt>
  );
}

function ReviewDialog({ file, path, onClose }: BackupDialogProps): ReactNode {
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const action = { label: 'Open read-only', run: () => call('backups.review', { path, username, password }) };
  return (
    <Dialog title="Review a backup" action={action} onClose={onClose}>
      <p>Look through a backup, and print its reports. Nothing is changed or sent, here or in the backup.</p>
      {file}
      <TextField
        label="User name of one of its managers"
        required
        {...TAKES_BARCODE}
        value={username}
        onChange={setUsername}
      />
      <PasswordField label="Their password when it was made" value={password} onChange={setPassword} />
    </Dialog>
  );
}

/** For one known backup or, without `known`, for a file that is yet to be chosen. */
export function BackupButtons({ known }: { known?: string }): ReactNode {
  const [open, setOpen] = useState<'review' | 'restore' | null>(null);
  const [chosen, setChosen] = useState('');
  const path = known ?? chosen;
  const file = (
    <FolderField
      label="Backup file"
      chooser="host.chooseBackup"
      required
      disabled={!!known}
      value={path}
      onChange={setChosen}
    />
  );
  const dialog = { file, path, onClose: () => setOpen(null) };
  return (
    <>
      <Button size="small" icon={BookOpen} onClick={() => setOpen('review')}>
        {known ? 'Review' : 'Review a backup'}
      </Button>
      <Button size="small" icon={ArchiveRestore} onClick={() => setOpen('restore')}>
        {known ? 'Restore' : 'Restore a backup'}
      </Button>
      {open === 'review' && <ReviewDialog {...dialog} />}
      {open === 'restore' && <RestoreDialog {...dialog} />}
    </>
  );
}
