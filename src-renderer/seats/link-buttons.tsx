import { type ReactNode, useState } from 'react';
import type { Link } from '../../src-shared/api/seats.ts';
import { call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';

type Props = { link: Link; onClose: () => void };

function MoveDialog({ link, onClose }: Props): ReactNode {
  const [address, setAddress] = useState(link.address);
  const action = { label: 'Connect', run: () => call('link.move', { address }) };
  return (
    <Dialog title="Change the station’s address" action={action} onClose={onClose}>
      <p>The station shows its address in Settings › Seats. No new code is needed.</p>
      <TextField label="Address" required value={address} onChange={setAddress} />
    </Dialog>
  );
}

function ForgetDialog({ link, onClose }: Props): ReactNode {
  const action = { label: 'Disconnect', danger: true, run: () => call('link.forget', {}) };
  return (
    <Dialog title="Disconnect this PC from the station?" action={action} onClose={onClose}>
      <p>
        Amide goes back to its welcome screen, and needs a new code to connect again. The station’s records are not
        touched. If it still lists {link.seat}, a manager can revoke that there.
      </p>
    </Dialog>
  );
}

/** They need no sign-in, since the station may be gone for good. */
export function LinkButtons({ link }: { link: Link }): ReactNode {
  const [asking, setAsking] = useState<'move' | 'forget' | null>(null);
  const props = { link, onClose: () => setAsking(null) };
  return (
    <div className="row wrap">
      {link.state !== 'up' && <Button onClick={() => setAsking('move')}>Change the address</Button>}
      <Button onClick={() => setAsking('forget')}>Disconnect this PC</Button>
      {asking === 'move' && <MoveDialog {...props} />}
      {asking === 'forget' && <ForgetDialog {...props} />}
    </div>
  );
}
