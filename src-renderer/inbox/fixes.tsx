import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InboxFix, InboxItem } from '../../src-shared/api/inbox.ts';
import { labelOf } from '../../src-shared/identifiers.ts';
import { type SampleAddress, SampleAddressFields } from '../patients/sample-address.tsx';
import { UNIT_OPTIONS } from '../settings/folder-fields.tsx';
import { call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { ReasonPrompt } from '../ui/dialog.tsx';
import { Form } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { ErrorNotice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { type FixKind, PROBLEMS } from './problems.ts';

const DISMISSAL_REASONS = ['Not a sample', 'A test scan', 'Exported again'];

/** The answers that take one click. */
function answers(kind: FixKind, items: InboxItem[]): [label: string, fix: InboxFix][] {
  const only = items.length === 1 ? items[0] : null;
  switch (kind) {
    case 'assign':
      return items[0].suggestions
        .filter((one) =>
          items.every(
            ({ kind, suggestions }) => kind !== 'repeat-or-new' && suggestions.map(labelOf).includes(labelOf(one)),
          ),
        )
        .map((one) => [`File under ${labelOf(one)}`, { action: 'assign', ...one }]);
    case 'repeat-or-new':
      return [
        ['A repeat of the same specimen', { action: 'repeat' }],
        ['It replaces the replicate of its number', { action: 'replace-replicate' }],
        ['A new specimen', { action: 'new-specimen' }],
      ];
    case 'whose-scan':
      return [
        [`Keep it with ${only?.other?.patient ?? 'the first patient'}`, { action: 'keep-first' }],
        [
          `Move it to ${only?.suggestions.find(({ patient }) => patient !== only.other?.patient)?.patient ?? 'the sample that this file names'}`,
          { action: 'move-scan' },
        ],
      ];
    case 'same-or-separate':
      return [
        ['The same scan: count it once', { action: 'same-scan' }],
        ['A separate scan', { action: 'separate-scan' }],
      ];
    case 'short':
      return [['It is whole: take it', { action: 'accept-short' }]];
    case 'unit':
      return UNIT_OPTIONS.map(({ value, label }) => [
        `Read as ${label.toLowerCase()}`,
        { action: 'read-as', unit: value },
      ]);
  }
}

/** Offers only what applies to every one of the files. */
export function Fixes({ items, onFixed }: { items: InboxItem[]; onFixed: () => void }): ReactNode {
  const [address, setAddress] = useState<SampleAddress>({ patient: '' });
  // The files are fixed when the prompt opens, since the list may move on behind it.
  const [dismissing, setDismissing] = useState<InboxItem[] | null>(null);
  const kinds = PROBLEMS[items[0].kind].fixes.filter((fix) =>
    items.every(({ kind }) => PROBLEMS[kind].fixes.includes(fix)),
  );
  const quick = kinds.flatMap((kind) => answers(kind, items));

  async function apply(fix: InboxFix, files = items): Promise<void> {
    const { stillWaiting } = await call('inbox.fix', { ids: files.map(({ id }) => id), fix });
    const done =
      fix.action === 'dismiss' ? 'dismissed' : fix.action === 'assign' ? `filed under ${fix.patient}` : 'settled';
    if (stillWaiting > 0)
      toast(`${formatCount(stillWaiting, 'file is', 'files are')} still waiting: see the cause.`, { tone: 'warn' });
    else toast(`${formatCount(files.length, 'file')} ${done}.`);
    onFixed();
  }
  const fixing = useAction((fix: InboxFix) => apply(fix));

  return (
    <>
      {quick.length > 0 && (
        <div className="row wrap">
          {quick.map(([label, fix]) => (
            <Button
              key={label}
              variant="primary"
              disabled={fixing.isPending}
              // The second half of a double click would land on the next file's answer.
              onClick={({ detail }) => detail < 2 && fixing.mutate(fix)}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      {kinds.includes('assign') && (
        <Form
          className="field-and-button"
          onSubmit={() => fixing.mutate({ action: 'assign', ...address, newPatient: true })}
        >
          <SampleAddressFields value={address} onChange={setAddress} />
          <Button type="submit" variant={quick.length > 0 ? 'secondary' : 'primary'} disabled={fixing.isPending}>
            Assign
          </Button>
        </Form>
      )}
      <ErrorNotice error={fixing.error} />
      <div className="row">
        <Button
          size="small"
          icon={RefreshCw}
          disabled={fixing.isPending}
          onClick={() => fixing.mutate({ action: 'retry' })}
        >
          Try again
        </Button>
        <Button size="small" onClick={() => setDismissing(items)}>
          Dismiss
        </Button>
      </div>
      {dismissing && (
        <ReasonPrompt
          title={`Dismiss ${formatCount(dismissing.length, 'file')}?`}
          confirmLabel="Dismiss"
          suggestions={DISMISSAL_REASONS}
          onConfirm={(reason) => apply({ action: 'dismiss', reason }, dismissing)}
          onClose={() => setDismissing(null)}
        >
          <p>A dismissed file leaves the Inbox and counts for no sample. Amide keeps its copy.</p>
        </ReasonPrompt>
      )}
    </>
  );
}
