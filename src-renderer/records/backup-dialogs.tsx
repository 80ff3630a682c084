import { ArchiveRestore, BookOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RestorePreview } from '../../src-shared/api/restore.ts';
import { PasswordField } from '../accounts/password-fields.tsx';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { FolderField } from '../settings/folder-field.tsx';
import { call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { RestoreDialog } from './restore-dialog.tsx';

interface BackupDialogProps {
  file: ReactNode;
  path: string;
  onClose: () => void;
}

function ChooseRestoreDialog(props: BackupDialogProps & { onChecked: (preview: RestorePreview) => void }): ReactNode {
  const { file, path, onClose, onChecked } = props;
  const run = async (): Promise<void> => onChecked(await call('backups.previewRestore', { path }));
  return (
    <Dialog title="Restore a backup" action={{ label: 'Check the backup', run }} onClose={onClose}>
      <p>Amide first checks the backup, and shows what restoring it would lose. A large one takes some minutes.</p>
      {file}
    </Dialog>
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
  const [preview, setPreview] = useState<RestorePreview | null>(null);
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
      {open === 'restore' && <ChooseRestoreDialog {...dialog} onChecked={setPreview} />}
      {preview && !open && <RestoreDialog path={path} preview={preview} onClose={() => setPreview(null)} />}
    </>
  );
}
