import type { ReactNode } from 'react';
import { flaggedInWords, intervalInWords } from '../../src-shared/amounts.ts';
import type { ReviewRow } from '../../src-shared/api/review.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { ClinicalValues } from '../clinical-values/clinical-values.tsx';
import { SampleOrders } from '../orders/sample-orders.tsx';
import { TestChoice } from '../patients/panel-results.tsx';
import { eachTest, isRepeatOpen, isSetAside, labelOfSample, shownResult } from '../patients/sample-facts.ts';
import { SampleSpectra } from '../patients/sample-spectra.tsx';
import { SampleStatus } from '../patients/sample-status.tsx';
import { useSample } from '../patients/use-sample.ts';
import { useCall } from '../station/queries.ts';
import { asSentences, formatDateTime, formatProbability } from '../ui/format.ts';
import { href } from '../ui/route.ts';
import { ErrorNotice, Notice } from '../ui/status.tsx';
import { ReviewNotices } from './review-state.tsx';

function certaintyInWords({ call, probabilities, amount }: ReviewRow): string | null {
  if (call !== null) return `Probability ${formatProbability(probabilities[call])}.`;
  if (!amount) return null;
  // A test's button has no room for a value that is changed or in doubt.
  const interval = intervalInWords(amount);
  return asSentences([flaggedInWords(amount), ...(interval ? [`95% prediction interval ${interval}`] : [])]);
}

/** The sample under the cursor: what stands in its way, and its spectra. */
export function SamplePane({ row: whole }: { row: ReviewRow }): ReactNode {
  const { sample, error, showTest } = useSample(whole.id);
  const row = eachTest(whole).find(({ testId }) => testId === sample?.testId) ?? whole;
  const isPanel = row.tests.length > 1;
  const obstacle = row.obstacle ?? (row.testId === whole.testId ? whole.obstacle : null);
  // The chart will want it, and need not wait for the sample to ask.
  useCall('results.compare', row.resultId === null ? null : { id: row.resultId });
  const model = sample && shownResult(sample)?.model;
  const facts = [
    `${row.replicatesPassed} of ${row.replicatesWanted} replicates`,
    `${row.assay}${model ? `, model ${model.version}` : ''}`,
    row.instrument,
    formatDateTime(row.measuredAt),
  ];
  return (
    <section className="stack sample-pane" aria-label="Sample under the cursor">
      <div className="panel sample-pane-head">
        <div className="row">
          <h2 className="truncate">
            <a href={href('patients', row.patientId, row.id)}>{labelOfSample(row)}</a>
          </h2>
          <span className="muted truncate">{row.patientName}</span>
          {!isPanel && (
            <span className="push row">
              <SampleStatus sample={row} />
            </span>
          )}
        </div>
        <TestChoice sample={row} Status={SampleStatus} onChange={showTest} />
        {isPanel && !isSetAside(row) && <p>{certaintyInWords(row)}</p>}
        <p className="muted small">{facts.join(' · ')}</p>
        {row.reasons.length > 0 && <p>{asSentences(row.reasons)}</p>}
      </div>
      <ErrorNotice error={error} />
      {sample && <SampleOrders sample={sample} />}
      {sample && <ReviewNotices sample={sample} />}
      {sample && <ClinicalValues sample={sample} />}
      {obstacle && !isRepeatOpen(row) && !row.reasons.includes(obstacle) && (
        <Notice tone="neutral" title={`${isPanel ? row.assay : 'It'} cannot be released yet.`}>
          {obstacle}
        </Notice>
      )}
      {row.review === 'released' &&
        row.controlHolds.length > row.doubts.length &&
        !sample?.signatures[0]?.controlOverride && (
          <Notice tone="warn" title="Since its release:">
            {row.controlHolds.map(({ text }) => text).join(' ')}
          </Notice>
        )}
      <SimulatedData value={row.simulated}>{sample && <SampleSpectra sample={sample} />}</SimulatedData>
    </section>
  );
}
