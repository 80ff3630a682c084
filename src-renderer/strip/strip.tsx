import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useBenchDesk } from '../bench/bench-desk.tsx';
import { InstructionDisplay, ScannerState } from '../bench/instruction.tsx';
import { attempt, call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { IconButton } from '../ui/button.tsx';
import { Notice, SimulatedBadge } from '../ui/status.tsx';
import './strip.css';

/** Stays above the instrument's software, which usually has the screen. */
export function Strip(): ReactNode {
  const { bench, benches } = useBenchDesk();
  const { data: status, error } = useCall('station.status', {});
  const { data: session } = useCall('session.get', {});
  const lost = status?.folders.find(({ unreachable }) => unreachable);
  const trouble =
    error?.message ?? status?.faults.at(0) ?? (lost && `The folder of ${lost.instrument} cannot be reached.`);
  return (
    <main className="strip">
      <header className="row">
        <h1>{bench?.label ?? (session?.person === null ? 'Locked' : 'No sample')}</h1>
        {benches.length > 1 && <span className="muted truncate">{bench?.instrument}</span>}
        {status?.simulated && <SimulatedBadge />}
        <span className="push row">
          <ScannerState />
          <IconButton
            size="small"
            icon={X}
            label="Close the strip"
            tabIndex={-1}
            onClick={() => attempt(call('host.toggleStrip', {}))}
          />
        </span>
      </header>
      {trouble ? (
        <Notice tone="bad" title={trouble} />
      ) : bench ? (
        <InstructionDisplay bench={bench} />
      ) : (
        <Notice>Set up an instrument in Amide’s main window.</Notice>
      )}
    </main>
  );
}
