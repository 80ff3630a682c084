import type { ReactNode } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { useCall } from '../station/queries.ts';
import { Select } from '../ui/fields.tsx';
import { formatDateTime } from '../ui/format.ts';
import { Tabs } from '../ui/layout.tsx';
import { navigate, useRoute } from '../ui/route.ts';
import { ErrorNotice, Notice, SimulatedBadge, STATUS_DISPLAY } from '../ui/status.tsx';
import { CheckTable } from './check-table.tsx';
import { ResultCard, ResultVersions } from './result-card.tsx';
import { ResultBands, SampleSpectra } from './sample-spectra.tsx';
import { ScanList } from './scan-list.tsx';

const TABS = [
  { id: 'spectra', label: 'Spectra', View: SampleSpectra },
  { id: 'bands', label: 'Bands behind the result', View: ResultBands },
  { id: 'checks', label: 'Checks', View: CheckTable },
  { id: 'scans', label: 'Scans', View: ScanList },
  { id: 'versions', label: 'Versions', View: ResultVersions },
];

const describe = ({ startedAt, name, call, status }: SampleSummary): string =>
  [formatDateTime(startedAt), name, call ?? STATUS_DISPLAY[status].label].filter(Boolean).join(' · ');

export function PatientPage({ id }: { id: number }): ReactNode {
  const [, , sampleId, tabId] = useRoute();
  const { data: patient, error } = useCall('patients.get', { id });
  const samples = patient?.samples.toSorted((left, right) => right.startedAt - left.startedAt) ?? [];
  const chosen = samples.find((sample) => String(sample.id) === sampleId) ?? samples.at(0);
  const { data: sample, error: sampleError } = useCall('samples.get', chosen ? { id: chosen.id } : null);
  const tab = TABS.find((one) => one.id === tabId) ?? TABS[0];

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
          {chosen?.simulated && <SimulatedBadge />}
          {chosen && samples.length > 1 && (
            <div className="row push">
              <span className="muted">{samples.length} samples</span>
              <Select
                label="Sample"
                hideLabel
                options={samples.map((one) => ({ value: one.id, label: describe(one) }))}
                value={chosen.id}
                onChange={(next) => navigate('patients', id, next, tab.id)}
              />
            </div>
          )}
        </header>
      )}
      {patient && !chosen && <Notice>This patient has no samples.</Notice>}
      {sample && (
        <SimulatedData value={sample.simulated}>
          <ResultCard sample={sample} />
          <Tabs
            key={sample.id}
            fill
            label="About this sample"
            value={tab.id}
            onChange={(next) => navigate('patients', id, sample.id, next)}
            tabs={TABS.map(({ View, ...one }) => ({ ...one, content: <View sample={sample} /> }))}
          />
        </SimulatedData>
      )}
    </section>
  );
}
