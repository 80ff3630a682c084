import { Archive, CircleCheckBig, CircleHelp, Hourglass, type LucideIcon, OctagonX, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Delivery } from '../../src-shared/api/messages.ts';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { useMay } from '../ui/allowed.ts';
import { formatDateTime } from '../ui/format.ts';
import { href } from '../ui/route.ts';
import { Notice } from '../ui/status.tsx';
import type { Tone } from '../ui/tone.ts';

interface Look {
  tone: Tone;
  icon: LucideIcon;
  label: string;
  meaning: string;
}

const look = (tone: Tone, icon: LucideIcon, label: string, meaning: string): Look => ({ tone, icon, label, meaning });

export function lookOf({ state, answer, error, isInFolder }: Delivery): Look {
  switch (state) {
    case 'queued':
    case 'staged':
    case 'sent':
      if (error) return look('warn', RefreshCw, 'Trying again', 'It has not been accepted yet. Amide keeps trying.');
      return look('neutral', Hourglass, 'Waiting', 'It is on its way, behind any that were signed earlier.');
    case 'delivered':
      if (isInFolder)
        return look('good', CircleCheckBig, 'In the outbox', 'A folder does not say when it is collected.');
      if (answer === 'AA' || answer === 'CA')
        return look('good', CircleCheckBig, 'Arrived', 'The laboratory system has accepted it.');
      return look('good', CircleCheckBig, 'Marked delivered', 'A manager found it in the laboratory system.');
    case 'refused':
      return look('bad', OctagonX, 'Refused', 'It has not arrived, and all later results wait behind it.');
    case 'withheld':
      return look(
        'warn',
        CircleHelp,
        'Withheld',
        'It may or may not have arrived. Look for it in the laboratory system.',
      );
    case 'set-aside':
      return look(
        'warn',
        Archive,
        'Set aside',
        'A manager stopped it. Unless a new message takes its place, report the result in another way.',
      );
  }
}

/** Whether what was last signed has reached the laboratory system. Nothing, where no message is concerned. */
export function DeliveryNotice({ sample: { delivery, patient, tests, assay } }: { sample: SampleDetail }): ReactNode {
  const maySeeLog = useMay('messages.sent');
  if (!delivery) return null;
  const title = `${tests.length > 1 ? `${assay}, to` : 'To'} the laboratory system:`;
  if (delivery === 'unsent') {
    return (
      <Notice tone="warn" title={`${title} not sent.`}>
        It goes once results are switched on, in Settings under HL7.
      </Notice>
    );
  }
  const { tone, label, meaning } = lookOf(delivery);
  const { state, changedAt, placerNumber, answer, error } = delivery;
  const facts = [changedAt && formatDateTime(changedAt), placerNumber && `order ${placerNumber}`]
    .filter(Boolean)
    .join(', ');
  return (
    <Notice
      tone={tone}
      title={`${title} ${label.toLowerCase()}.`}
      actions={maySeeLog && <a href={href('quality', 'messages', patient)}>Messages</a>}
    >
      {state === 'delivered'
        ? facts && `${facts}.`
        : `${meaning} ${error && answer ? `Its answer: ${error}` : (error ?? '')}`}
    </Notice>
  );
}
