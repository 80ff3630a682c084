import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { Tabs } from '../ui/layout.tsx';
import { CheckTable } from './check-table.tsx';
import { ResultVersions } from './result-card.tsx';
import { ResultBands, SampleSpectra } from './sample-spectra.tsx';
import { ScanList } from './scan-list.tsx';

const TABS = [
  { id: 'spectra', label: 'Spectra', View: SampleSpectra },
  { id: 'bands', label: 'Bands behind the result', View: ResultBands },
  { id: 'checks', label: 'Checks', View: CheckTable },
  { id: 'scans', label: 'Scans', View: ScanList },
  { id: 'versions', label: 'Versions', View: ResultVersions },
];

export function SampleTabs(props: {
  sample: SampleDetail;
  tabId?: string;
  onChange: (tabId: string) => void;
}): ReactNode {
  const { sample, tabId, onChange } = props;
  return (
    <SimulatedData value={sample.simulated}>
      <Tabs
        key={sample.measurementId}
        fill
        label="About this sample"
        value={(TABS.find(({ id }) => id === tabId) ?? TABS[0]).id}
        onChange={onChange}
        tabs={TABS.map(({ View, ...one }) => ({ ...one, content: <View sample={sample} /> }))}
      />
    </SimulatedData>
  );
}
