import { MonitorUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { Notice } from '../ui/status.tsx';
import { TAKES_BARCODE } from '../bench/scanner.ts';

function ConnectDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [address, setAddress] = useState('');
  const [code, setCode] = useState('');
  const action = { label: 'Connect', run: () => call('link.pair', { address, code }) };
  return (
    <Dialog title="Connect to a station" action={action} onClose={onClose}>
      <p>On the station, a manager opens Settings › Seats and chooses Pair a seat. It then shows both of these.</p>
      <TextField label="Address" required {...TAKES_BARCODE} value={address} onChange={setAddress} />
      <TextField
        label="Code"
        placeholder="XXXX-XXXX-XXXX"
        required
        {...TAKES_BARCODE}
        value={code}
        onChange={setCode}
      />
    </Dialog>
  );
}

/** For the welcome screen of the desktop app. */
export function ConnectNotice(): ReactNode {
  const { data: host } = useCall('host.describe', {});
  const [isAsking, setAsking] = useState(false);
  if (host?.kind !== 'desktop') return null;
  const button = (
    <Button icon={MonitorUp} onClick={() => setAsking(true)}>
      Connect to a station
    </Button>
  );
  return (
    <>
      <Notice title="Is the instrument on another PC?" actions={button}>
        Review and sign from this desk.
      </Notice>
      {isAsking && <ConnectDialog onClose={() => setAsking(false)} />}
    </>
  );
}
