import { Ban, FilePenLine, type LucideIcon, PenLine, RotateCcw, Signature as SignatureIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import type { ReviewState, Signature } from '../../src-shared/api/signatures.ts';
import { useIsManager } from '../accounts/session.ts';
import { ReportButton } from '../records/report-button.tsx';
import { formatDateTime } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { Badge, Notice, STATUS_DISPLAY } from '../ui/status.tsx';
import type { Tone } from '../ui/tone.ts';

const REVIEW_DISPLAY: Record<ReviewState, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: 'Not released', tone: 'neutral', icon: PenLine },
  repeat: { label: 'Repeat asked', tone: 'info', icon: RotateCcw },
  amended: { label: 'Sign again', tone: 'warn', icon: FilePenLine },
  released: { label: 'Released', tone: 'good', icon: SignatureIcon },
  rejected: { label: 'Rejected', tone: 'bad', icon: Ban },
  withdrawn: { label: 'Withdrawn', tone: 'bad', icon: Ban },
};

export function ReviewBadge({ state }: { state: ReviewState }): ReactNode {
  const { label, ...look } = REVIEW_DISPLAY[state];
  return <Badge {...look}>{label}</Badge>;
}

function signedResult({ results }: SampleDetail, { resultId }: Signature): string {
  const result = results.find(({ id }) => id === resultId);
  return result ? `${result.call ?? STATUS_DISPLAY[result.status].label} (version ${result.version})` : 'No result';
}

function whatChanged({ results, status }: SampleDetail, { resultId }: Signature): string {
  return status !== 'waiting' && results[0].id === resultId ? 'The patient’s details changed' : 'The result changed';
}

/** Who signed what stands, or why nothing does. Nothing for a sample that is simply not reviewed yet. */
export function ReviewNotice({ sample }: { sample: SampleDetail }): ReactNode {
  const { review, repeatReason, signatures } = sample;
  const signature = signatures.at(0);
  const signed = signature && `by ${signature.signer}, ${formatDateTime(signature.signedAt)}.`;
  if (signature && review === 'amended') {
    return (
      <Notice tone="warn" title={`${whatChanged(sample, signature)} since release.`}>
        The result {signedResult(sample, signature)} was released for {signature.patient} {signed} That report stands
        until a manager amends or withdraws it. {repeatReason && `A repeat is asked for: ${repeatReason}`}
      </Notice>
    );
  }
  if (repeatReason) return <Notice title="A repeat is asked for.">{repeatReason}</Notice>;
  if (!signature || review === 'pending') return null;
  return (
    <Notice tone={REVIEW_DISPLAY[review].tone} title={signature.meaning}>
      {signed} {signature.comment} {signature.controlOverride}
    </Notice>
  );
}

const REPORT_COLUMN = {
  header: 'As signed',
  cell: ({ id }: Signature): ReactNode => (
    <ReportButton size="small" request={{ kind: 'signed', signatureId: id }}>
      Report
    </ReportButton>
  ),
};

export function Signatures({ sample }: { sample: SampleDetail }): ReactNode {
  const isManager = useIsManager();
  if (sample.signatures.length === 0) return null;
  return (
    <Panel title="Signatures" flush>
      <PlainTable
        label="Signatures"
        rows={sample.signatures}
        columns={[
          { header: 'Signed', width: '10rem', cell: ({ signedAt }) => formatDateTime(signedAt) },
          { header: 'By', cell: ({ signer }) => signer },
          { header: 'Meaning', cell: ({ meaning }) => meaning },
          { header: 'Result', cell: (signature) => signedResult(sample, signature) },
          { header: 'For', cell: (one) => [one.patient, one.patientName, one.birthDate].filter(Boolean).join(', ') },
          { header: 'Comment', cell: ({ comment, controlOverride }) => [comment, controlOverride].join(' ') },
          ...(isManager ? [REPORT_COLUMN] : []),
        ]}
      />
    </Panel>
  );
}
