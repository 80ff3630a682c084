import { type ReactNode, useState } from 'react';
import type { Assay } from '../../src-shared/api/settings.ts';
import { call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { href } from '../ui/route.ts';
import { toast } from '../ui/toasts.tsx';

/** Those that have a protocol and folders of their own, and so may lead a panel. */
export const leadsAmong = (assays: Assay[]): Assay[] => assays.filter(({ panelId }) => panelId === null);

interface DialogProps {
  assay: Assay;
  onClose: () => void;
}

function JoinDialog({ assay, leads, onClose }: DialogProps & { leads: Assay[] }): ReactNode {
  const [leadId, setLeadId] = useState(leads[0].id);
  const { name } = leads.find(({ id }) => id === leadId) ?? leads[0];
  async function run(): Promise<void> {
    await call('assays.setPanel', { id: assay.id, panelId: leadId });
    toast(`${assay.name} is now measured with ${name}.`);
  }
  return (
    <Dialog title={`Add ${assay.name} to a panel`} onClose={onClose} action={{ label: 'Join the panel', run }}>
      <Select
        label="Measure it with"
        options={leads.map((lead) => ({ value: lead.id, label: lead.name }))}
        value={leadId}
        onChange={setLeadId}
      />
      <p>
        It takes the protocol and the instruments of {name}, in place of its own protocol. New samples, and those still
        being measured, get a result for it. Samples that have a result or a signature stay as they are.
      </p>
    </Dialog>
  );
}

function LeaveDialog({ assay, onClose }: DialogProps): ReactNode {
  async function run(): Promise<void> {
    await call('assays.setPanel', { id: assay.id, panelId: null });
    toast(`${assay.name} has left the panel.`);
  }
  return (
    <Dialog title={`Take ${assay.name} out of the panel?`} onClose={onClose} action={{ label: 'Take it out', run }}>
      <p>
        New samples, and those still being measured, get no result for it. Samples that have a result keep all their
        tests, which can still be signed. The assay keeps its models and a copy of the protocol, and can join again.
      </p>
    </Dialog>
  );
}

/** Which assays share this one's measurements. Nothing in a lab that has one assay. */
export function AssayPanel({ assay, assays }: { assay: Assay; assays: Assay[] }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (assays.length === 1) return null;
  const leadId = assay.panelId ?? assay.id;
  const panel = [...assays.filter(({ id }) => id === leadId), ...assays.filter(({ panelId }) => panelId === leadId)];
  const leads = leadsAmong(assays).filter(({ id }) => id !== assay.id);
  const isMember = assay.panelId !== null;
  const onClose = (): void => setAsking(false);
  return (
    <Panel
      title="Panel"
      subtitle="One measurement gives a result for each assay of a panel."
      actions={
        (isMember || panel.length === 1) && (
          <Button size="small" onClick={() => setAsking(true)}>
            {isMember ? 'Leave the panel' : 'Join a panel'}
          </Button>
        )
      }
    >
      {panel.length === 1 ? (
        <p className="muted">It is measured on its own.</p>
      ) : (
        <p>
          {panel.map(({ id, name }, place) => (
            <span key={id}>
              {place > 0 && ' · '}
              {id === assay.id ? <strong>{name}</strong> : <a href={href('settings', 'assays', id)}>{name}</a>}
            </span>
          ))}
          <span className="muted"> share the protocol and the folders of {panel[0].name}.</span>
        </p>
      )}
      {isAsking && (isMember ? <LeaveDialog {...{ assay, onClose }} /> : <JoinDialog {...{ assay, leads, onClose }} />)}
    </Panel>
  );
}
