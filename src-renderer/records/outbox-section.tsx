import { CircleCheckBig, CircleHelp, Hourglass, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MessageSummary } from '../../src-shared/api/records.ts';
import { DraftForm } from '../settings/draft-form.tsx';
import { FolderField } from '../settings/folder-field.tsx';
import { call } from '../station/client.ts';
import { useCall, useStatus } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { ReasonPrompt } from '../ui/dialog.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { formatCount, formatDateTime } from '../ui/format.ts';
import { EmptyState, Panel } from '../ui/layout.tsx';
import { Badge, ErrorNotice, Notice } from '../ui/status.tsx';

const WAITING = { tone: 'neutral', icon: Hourglass, children: 'Waiting' } as const;
const STATES = {
  queued: WAITING,
  staged: WAITING,
  delivered: { tone: 'good', icon: CircleCheckBig, children: 'Delivered' },
  withheld: { tone: 'warn', icon: CircleHelp, children: 'Withheld' },
} as const;

const COLUMNS: Column<MessageSummary>[] = [
  { header: 'Signed', width: '10rem', cell: ({ signedAt }) => formatDateTime(signedAt) },
  { header: 'Patient', cell: ({ patient }) => patient },
  { header: 'Meaning', cell: ({ meaning }) => meaning },
  { header: 'Control ID', cell: ({ controlId }) => controlId },
  { header: 'State', width: '8rem', cell: ({ state }) => <Badge {...STATES[state]} /> },
];

const NAMES = [
  ['sendingFacility', 'Sending facility (MSH-4)'],
  ['receivingApplication', 'Receiving application (MSH-5)'],
  ['receivingFacility', 'Receiving facility (MSH-6)'],
] as const;

function Messages({ messages }: { messages: MessageSummary[] }): ReactNode {
  const [keys, setKeys] = useState<ReadonlySet<number>>(new Set());
  const [send, setSend] = useState<boolean | null>(null);
  const withheld = messages.filter(({ state }) => state === 'withheld');
  const ids = withheld.map(({ id }) => id).filter((id) => keys.has(id));
  return (
    <>
      {withheld.length > 0 && (
        <Notice
          tone="warn"
          title={`${formatCount(withheld.length, 'message')} may or may not have been delivered.`}
          actions={[false, true].map((isSent) => (
            <Button key={String(isSent)} size="small" disabled={ids.length === 0} onClick={() => setSend(isSent)}>
              {isSent ? 'Send' : 'Mark as delivered'}
            </Button>
          ))}
        >
          Look for each in the receiving system, then tick it here.
        </Notice>
      )}
      <Panel fill flush title="Messages" subtitle="All that are undelivered, and the latest 100 others.">
        <DataTable
          label="Messages"
          rows={messages}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          selection={withheld.length > 0 ? { keys, onChange: setKeys } : undefined}
          empty={
            <EmptyState icon={Send} title="No message yet">
              Once there is an outbox folder, each result that is signed makes one.
            </EmptyState>
          }
        />
      </Panel>
      {send !== null && (
        <ReasonPrompt
          title={`${send ? 'Send' : 'Mark as delivered:'} ${formatCount(ids.length, 'message')}`}
          confirmLabel={send ? 'Send' : 'Mark as delivered'}
          onConfirm={(reason) => call('outbox.settle', { ids, send, reason })}
          onClose={() => setSend(null)}
        />
      )}
    </>
  );
}

export function OutboxSection(): ReactNode {
  const { data, error } = useCall('outbox.get', {});
  const simulated = useStatus('simulated');
  const [sendEarlier, setSendEarlier] = useState(true);
  if (simulated) return <Notice>Simulated results are never sent as HL7 messages.</Notice>;
  if (!data) return <ErrorNotice error={error} />;
  return (
    <>
      <DraftForm saved={data.settings} onSave={(draft) => call('outbox.configure', { ...draft, sendEarlier })}>
        {(draft, change) => (
          <Panel
            title="Outbox"
            subtitle="HL7 v2.5.1 ORU^R01, one file for each signature. Never controls or simulated samples."
          >
            <FolderField
              label="Outbox folder"
              placeholder="None: no messages are made"
              hint="The laboratory information system collects the .hl7 files from here."
              value={draft.folder}
              onChange={(folder) => change({ folder })}
            />
            {data.unsent > 0 && (
              <Checkbox
                label={`Once there is a folder, also send the ${formatCount(data.unsent, 'result')} signed without one`}
                hint="Whatever corrects or withdraws a message that was sent is always sent."
                checked={sendEarlier}
                onChange={setSendEarlier}
              />
            )}
            <div className="columns three">
              {NAMES.map(([name, label]) => (
                <TextField key={name} label={label} value={draft[name]} onChange={(text) => change({ [name]: text })} />
              ))}
            </div>
          </Panel>
        )}
      </DraftForm>
      <Messages messages={data.messages} />
    </>
  );
}
