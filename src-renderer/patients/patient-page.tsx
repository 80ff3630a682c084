import type { ReactNode } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { ClinicalValues } from '../clinical-values/clinical-values.tsx';
import { DeliveryNotice } from '../messages/delivery.tsx';
import { SampleOrders } from '../orders/sample-orders.tsx';
import { ReportButton } from '../records/report-button.tsx';
import { ReviewNotices } from '../review/review-state.tsx';
import { REVIEW_DISPLAY } from '../review/review-badge.tsx';
import { useCall } from '../station/queries.ts';
import { useMay } from '../ui/allowed.ts';
import { Select } from '../ui/fields.tsx';
import { formatCount, formatDateTime } from '../ui/format.ts';
import { navigate, useRoute } from '../ui/route.ts';
import { ErrorNotice, Notice, SimulatedBadge } from '../ui/status.tsx';
import { MeasurementChoice } from './measurement-choice.tsx';
import { TestChoice } from './panel-results.tsx';
import { PatientActions } from './patient-actions.tsx';
import { ResultCard } from './result-card.tsx';
import { isSetAside, panelResults } from './sample-facts.ts';
import { MeasurementStatus, resultInWords } from './sample-status.tsx';
import { SampleTabs } from './sample-tabs.tsx';
import { NoteCondition } from './specimen-condition.tsx';
import { useSample } from './use-sample.ts';

function describe(sample: SampleSummary): string {
  const { startedAt, name, review } = sample;
  const { length } = panelResults(sample);
  const result = isSetAside(sample) ? REVIEW_DISPLAY[review].label : resultInWords(sample);
  return [formatDateTime(startedAt), name, length > 0 ? formatCount(length, 'result') : result]
    .filter(Boolean)
    .join(' · ');
}

export function PatientPage({ id }: { id: number }): ReactNode {
  const [, , sampleId, tabId = '', measurement = ''] = useRoute();
  const { data: patient, error } = useCall('patients.get', { id });
  const mayReport = useMay('reports.make');
  const samples = patient?.samples.toSorted((left, right) => right.startedAt - left.startedAt) ?? [];
  const chosen = samples.find((sample) => String(sample.id) === sampleId) ?? samples.at(0);
  const measurementId = (String(chosen?.id) === sampleId && Number(measurement)) || undefined;
  const { sample, error: sampleError, showTest } = useSample(chosen?.id, measurementId);

  return (
    <section className="stack" aria-label="Patient">
      <ErrorNotice error={error ?? sampleError} />
      {patient && (
        <header className="row patient-header">
          <h2>{patient.patient}</h2>
          <span className="muted truncate">
            {[patient.name, patient.birthDate && `born ${patient.birthDate}`, patient.secondId]
              .filter(Boolean)
              .join(' · ')}
          </span>
          <PatientActions patient={patient} />
          {chosen && <NoteCondition sample={chosen} />}
          {chosen?.simulated && <SimulatedBadge />}
          {chosen && samples.length > 1 && (
            <div className="row push">
              <span className="muted">{samples.length} samples</span>
              <Select
                label="Sample"
                hideLabel
                options={samples.map((one) => ({ value: one.id, label: describe(one) }))}
                value={chosen.id}
                onChange={(next) => navigate('patients', id, next, tabId)}
              />
            </div>
          )}
          {chosen && mayReport && (
            <div className={samples.length > 1 ? 'row' : 'row push'}>
              <ReportButton size="small" request={{ kind: 'patient', sampleIds: [chosen.id] }}>
                Report
              </ReportButton>
            </div>
          )}
        </header>
      )}
      {patient && !chosen && <Notice>No scan is filed under this patient.</Notice>}
      {sample && (
        <>
          <SampleOrders sample={sample} />
          <ReviewNotices sample={sample} />
          <DeliveryNotice sample={sample} />
          <ClinicalValues sample={sample} />
          <MeasurementChoice
            sample={sample}
            onChange={(next) => navigate('patients', id, sample.id, tabId, next ?? '')}
          />
          <TestChoice sample={sample} Status={MeasurementStatus} onChange={showTest} />
          <ResultCard sample={sample} />
          <SampleTabs
            sample={sample}
            tabId={tabId}
            onChange={(next) => navigate('patients', id, sample.id, next, measurementId ?? '')}
          />
        </>
      )}
    </section>
  );
}
