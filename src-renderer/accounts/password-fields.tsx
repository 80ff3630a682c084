import { type KeyboardEventHandler, type ReactNode, useState } from 'react';
import { TextField } from '../ui/fields.tsx';

interface PasswordProps {
  label: string;
  value: string;
  onChange: (password: string) => void;
  hint?: string;
  autoFocus?: boolean;
  onKeyDown?: KeyboardEventHandler;
}

export function PasswordField(props: PasswordProps): ReactNode {
  return <TextField type="password" required {...props} />;
}

/** Typed twice. The form cannot be sent while the two differ. */
export function NewPasswordFields({
  label = 'New password',
  ...password
}: Omit<PasswordProps, 'label'> & { label?: string }): ReactNode {
  const [again, setAgain] = useState('');
  return (
    <div className="columns">
      <PasswordField label={label} hint="At least 8 characters." {...password} />
      <TextField
        type="password"
        label="Type it again"
        required
        ref={(input) => input?.setCustomValidity(again === password.value ? '' : 'The two passwords differ.')}
        value={again}
        onChange={setAgain}
      />
    </div>
  );
}
