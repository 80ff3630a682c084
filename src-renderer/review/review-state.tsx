import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import type { Signature } from '../../src-shared/api/signatures.ts';
import { REPORT_MARKS } from '../../src-shared/report-marks.ts';
import { isInDoubt } from '../patients/sample-facts.ts';
import { resultInWords } from '../patients/sample-status.tsx';
import { ConditionNotice } from '../patients/specimen-condition.tsx';
import { ReportButton } from '../records/report-button.tsx';
import { useMay } from '../ui/allowed.ts';
import { formatDateTime } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { Notice } from '../ui/status.tsx';
import { RepeatNotice } from './repeat-notice.tsx';
import { REVIEW_DISPLAY } from './review-badge.tsx';

function signedResult({ results }: SampleDetail, { resultId }: Signature): string {
  const result = results.find(({ id }) => id === resultId);
  return result ? `${resultInWords(result)} (version ${result.version})` : 'No result';
}

/** Who signed what stands, or why nothing does. Nothing for a sample that has never been signed. */
function SignatureNotice({ sample }: { sample: SampleDetail }): ReactNode {
  const { review, signatures } = sample;
  const signature = signatures.at(0);
  if (!signature) return null;
  const of = sample.tests.length > 1 ? `${sample.assay}: ` : '';
  const signed = `by ${signature.signer}, ${formatDateTime(signature.signedAt)}.`;
  if (review === 'amended') {
    const { title, text } = REPORT_MARKS.underCorrection;
    const what =
      signature.decision === 'released'
        ? `The result ${signedResult(sample, signature)} was released`
        : signature.meaning;
    return (
      <Notice tone="warn" title={`${of}${title}.`}>
        {what} for {signature.patient} {signed} {text}
      </Notice>
    );
  }
  return (
    <Notice tone={REVIEW_DISPLAY[signature.decision].tone} title={of + signature.meaning}>
      {signed} {signature.comment} {signature.controlOverride}
    </Notice>
  );
}

/** All that qualifies a sample's result, in the words of its report. */
export function ReviewNotices({ sample }: { sample: SampleDetail }): ReactNode {
  return (
    <>
      <SignatureNotice sample={sample} />
      <RepeatNotice sample={sample} />
      <ConditionNotice sample={sample} />
      {isInDoubt(sample) && (
        <Notice tone="warn" title={`${REPORT_MARKS.inDoubt.title}.`}>
          {sample.doubts.join(' ')}
        </Notice>
      )}
    </>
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
  const mayReport = useMay('reports.make');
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
          ...(mayReport ? [REPORT_COLUMN] : []),
        ]}
      />
    </Panel>
  );
}
