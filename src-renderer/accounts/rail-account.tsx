import { LockKeyhole, ShieldAlert } from 'lucide-react';
import { type ReactNode, use, useEffect } from 'react';
import { SimulatedData } from '../charts/simulated-data.ts';
import { attempt, call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/layout.tsx';
import { describePerson, SignedIn } from './session.ts';

const lock = (): void => attempt(call('session.lock', {}));

function lockOnShortcut(event: KeyboardEvent): void {
  if (!event.ctrlKey || event.altKey || event.code !== 'KeyL') return;
  event.preventDefault();
  lock();
}

export function LockButton(): ReactNode {
  const person = use(SignedIn);
  useEffect(() => {
    addEventListener('keydown', lockOnShortcut, { capture: true });
    return () => removeEventListener('keydown', lockOnShortcut, { capture: true });
  }, []);
  if (use(SimulatedData)) return null;
  return (
    <button type="button" className="rail-item" title={`${describePerson(person)} (Ctrl+L)`} onClick={lock}>
      <LockKeyhole aria-hidden />
      Lock
      <span className="rail-user truncate">{person?.username}</span>
    </button>
  );
}

export function ManagersOnly({ what }: { what: string }): ReactNode {
  return (
    <EmptyState
      icon={ShieldAlert}
      title={`${what} is for managers`}
      actions={<Button onClick={lock}>Change user</Button>}
    >
      You are signed in as an operator.
    </EmptyState>
  );
}
