import { type ReactNode, useState } from 'react';
import { MeasurementChoice } from '../patients/measurement-choice.tsx';
import { SampleTabs } from '../patients/sample-tabs.tsx';
import { useCall } from '../station/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice } from '../ui/status.tsx';
import './review.css';

/** A close look at one sample, without leaving the list that it is in. */
export function SampleDialog({ id, title, onClose }: { id: number; title: string; onClose: () => void }): ReactNode {
  const [measurementId, setMeasurementId] = useState<number>();
  const { data: sample, error } = useCall('samples.get', { id, measurementId });
  const [tabId, setTabId] = useState<string>();
  return (
    <Dialog title={title} wide onClose={onClose}>
      <div className="stack sample-dialog">
        <ErrorNotice error={error} />
        {sample && <MeasurementChoice sample={sample} onChange={setMeasurementId} />}
        {sample && <SampleTabs sample={sample} tabId={tabId} onChange={setTabId} />}
      </div>
    </Dialog>
  );
}
