import type { ReactNode } from 'react';
import type { ReviewRow } from '../../src-shared/api/review.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { isRepeatOpen, labelOfSample, shownResult } from '../patients/sample-facts.ts';
import { SampleSpectra } from '../patients/sample-spectra.tsx';
import { SampleStatus } from '../patients/sample-status.tsx';
import { useCall } from '../station/queries.ts';
import { asSentences, formatDateTime } from '../ui/format.ts';
import { href } from '../ui/route.ts';
import { ErrorNotice, Notice } from '../ui/status.tsx';
import { ReviewNotices } from './review-state.tsx';

/** The sample under the cursor: what stands in its way, and its spectra. */
export function SamplePane({ row }: { row: ReviewRow }): ReactNode {
  const { data: sample, error } = useCall('samples.get', { id: row.id });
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
          <span className="push row">
            <SampleStatus sample={row} />
          </span>
        </div>
        <p className="muted small">{facts.join(' · ')}</p>
        {row.reasons.length > 0 && <p>{asSentences(row.reasons)}</p>}
      </div>
      <ErrorNotice error={error} />
      {sample && <ReviewNotices sample={sample} />}
      {row.obstacle && !isRepeatOpen(row) && (
        <Notice tone="neutral" title="It cannot be released yet.">
          {row.obstacle}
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
