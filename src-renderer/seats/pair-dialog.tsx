import { type ReactNode, useState } from 'react';
import type { SeatsView } from '../../src-shared/api/seats.ts';
import { attempt, call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { useNow } from '../ui/clock.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { formatCount, formatTime } from '../ui/format.ts';
import { KeyValues } from '../ui/layout.tsx';
import { Notice } from '../ui/status.tsx';

export interface Invited {
  name: string;
  code: string;
}

export function NameDialog(props: { onInvited: (invited: Invited) => Promise<void>; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const run = async (): Promise<void> =>
    props.onInvited({ name: name.trim(), code: await call('seats.invite', { name }) });
  return (
    <Dialog title="Pair a seat" action={{ label: 'Show the code', run }} onClose={props.onClose}>
      <TextField
        label="Name of the seat"
        hint="Such as Manager’s office. The audit trail gives it beside whatever is done there."
        required
        maxLength={40}
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}

export function CodeDialog(props: Invited & { view: SeatsView; onClose: () => void }): ReactNode {
  const { name, code, view } = props;
  const { invitation, addresses, seats } = view;
  const now = useNow();
  function withdraw(): void {
    attempt(call('seats.cancelInvitation', {}));
    props.onClose();
  }
  return (
    <Dialog title={`Pair ${name}`} onClose={props.onClose}>
      {seats.some((seat) => seat.name === name) ? (
        <Notice tone="good">{name} is paired. People can now sign in there with their own accounts.</Notice>
      ) : invitation?.name === name && now < invitation.expiresAt ? (
        <>
          <p>In Amide on the other PC, choose Connect to a station.</p>
          <KeyValues items={[['Address', <strong>{addresses.join(' or ')}</strong>]]} />
          <p className="recovery-code">{code}</p>
          <div className="row">
            <p className="muted fill">
              It works once, until {formatTime(invitation.expiresAt)}, and is not shown again.{' '}
              {formatCount(invitation.triesLeft, 'try', 'tries')} left.
            </p>
            <Button size="small" onClick={withdraw}>
              Withdraw it
            </Button>
          </div>
        </>
      ) : (
        <Notice tone="warn">The code has expired, or was tried too often. Close this, and make another.</Notice>
      )}
    </Dialog>
  );
}
