import { RefreshCw, Undo2 } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { InboxFix, InboxItem } from '../../src-shared/api/inbox.ts';
import { labelOf } from '../../src-shared/identifiers.ts';
import { type SampleAddress, SampleAddressFields, whyUnknown } from '../patients/sample-address.tsx';
import { attempt, call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, ReasonPrompt } from '../ui/dialog.tsx';
import { Form } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { ErrorNotice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { type Answer, answersTo } from './answers.ts';
import { PROBLEMS } from './problems.ts';

const DISMISSAL_REASONS = ['Not a sample', 'A test scan', 'Exported again'];

const idsOf = (items: InboxItem[]): number[] => items.map(({ id }) => id);

const restore = (items: InboxItem[]): void =>
  attempt(call('inbox.restore', { ids: idsOf(items) }), `${formatCount(items.length, 'file')} put back.`);

export function RestoreButton({ items }: { items: InboxItem[] }): ReactNode {
  return (
    <Button variant="primary" icon={Undo2} onClick={({ detail }) => detail < 2 && restore(items)}>
      Put back in the Inbox
    </Button>
  );
}

function outcomeOf(fix: InboxFix): string {
  if (fix.action === 'assign') return `filed under ${labelOf({ patient: fix.patient, sample: fix.sample ?? null })}`;
  return fix.action === 'dismiss' ? 'dismissed' : 'settled';
}

/** Offers only what applies to every one of the files. */
export function Fixes({ items, onFixed }: { items: InboxItem[]; onFixed: () => void }): ReactNode {
  const [address, setAddress] = useState<SampleAddress>({ patient: '' });
  // The files are fixed when the prompt opens, since the list may move on behind it.
  const [dismissing, setDismissing] = useState<InboxItem[] | null>(null);
  const [asking, setAsking] = useState<{ title: string; answer: Answer; files: InboxItem[] } | null>(null);
  const kinds = PROBLEMS[items[0].kind].fixes.filter((fix) =>
    items.every(({ kind }) => PROBLEMS[kind].fixes.includes(fix)),
  );
  const quick = kinds.flatMap((kind) => answersTo(kind, items));

  async function apply(fix: InboxFix, files = items): Promise<void> {
    const { stillWaiting } = await call('inbox.fix', { ids: idsOf(files), fix });
    const isSetAside = fix.action === 'dismiss' || fix.action === 'keep-first';
    if (stillWaiting > 0)
      toast(`${formatCount(stillWaiting, 'file is', 'files are')} still waiting: see the cause.`, { tone: 'warn' });
    else
      toast(`${formatCount(files.length, 'file')} ${outcomeOf(fix)}.`, {
        undo: isSetAside ? () => restore(files) : undefined,
      });
    onFixed();
  }

  async function assignTyped(): Promise<void> {
    const { isNewPatient, patient, mergedInto } = await call('patients.identify', {
      patient: address.patient,
      sample: address.sample,
    });
    if (!isNewPatient) return apply({ action: 'assign', ...address });
    const answer: Answer = {
      label: `Add ${patient} as a new patient`,
      fix: { action: 'assign', ...address, newPatient: true },
      effect: `Check it against the tube. If it is right, the new patient receives ${formatCount(items.length, 'file')}.`,
    };
    setAsking({ title: whyUnknown(patient, mergedInto), answer, files: items });
  }
  const fixing = useAction((fix: InboxFix | 'typed') => (fix === 'typed' ? assignTyped() : apply(fix)));

  function give(answer: Answer): void {
    if (answer.asksFirst)
      setAsking({
        title: items.length === 1 ? items[0].path : formatCount(items.length, 'file'),
        answer,
        files: items,
      });
    else fixing.mutate(answer.fix);
  }

  return (
    <>
      {quick.length > 0 && (
        <div className={quick.some(({ effect }) => effect) ? 'inbox-answers' : 'row wrap'}>
          {quick.map((answer) => (
            <Fragment key={answer.label}>
              <Button
                variant={answer.asksFirst ? 'secondary' : 'primary'}
                disabled={fixing.isPending}
                // The second half of a double click would land on the next file's answer.
                onClick={({ detail }) => detail < 2 && give(answer)}
              >
                {answer.label}
              </Button>
              {answer.effect && <span className="muted small">{answer.effect}</span>}
            </Fragment>
          ))}
        </div>
      )}
      {kinds.includes('assign') && (
        <Form className="field-and-button" onSubmit={() => fixing.mutate('typed')}>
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
      {asking && (
        <Dialog
          title={asking.title}
          action={{ label: asking.answer.label, run: () => apply(asking.answer.fix, asking.files) }}
          onClose={() => setAsking(null)}
        >
          {asking.files[0].kind === 'repeat-or-new' && <p className="muted">{asking.files[0].cause}</p>}
          <p>{asking.answer.effect}</p>
        </Dialog>
      )}
      {dismissing && (
        <ReasonPrompt
          title={`Dismiss ${formatCount(dismissing.length, 'file')}?`}
          confirmLabel="Dismiss"
          suggestions={DISMISSAL_REASONS}
          onConfirm={(reason) => apply({ action: 'dismiss', reason }, dismissing)}
          onClose={() => setDismissing(null)}
        >
          <p>
            A dismissed file leaves the Inbox and counts for no sample. You can put it back from the Inbox’s Dismissed
            list.
          </p>
        </ReasonPrompt>
      )}
    </>
  );
}
