import { type ReactNode, useState } from 'react';
import { MeasurementChoice } from '../patients/measurement-choice.tsx';
import { TestChoice } from '../patients/panel-results.tsx';
import { MeasurementStatus } from '../patients/sample-status.tsx';
import { SampleTabs } from '../patients/sample-tabs.tsx';
import { useSample } from '../patients/use-sample.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice } from '../ui/status.tsx';
import './review.css';

/** A close look at one sample, without leaving the list that it is in. */
export function SampleDialog(props: { id: number; testId?: number; title: string; onClose: () => void }): ReactNode {
  const { id, testId, title, onClose } = props;
  const [measurementId, setMeasurementId] = useState<number>();
  const { sample, error, showTest } = useSample(id, measurementId, testId);
  const [tabId, setTabId] = useState<string>();
  return (
    <Dialog title={title} wide onClose={onClose}>
      <div className="stack sample-dialog">
        <ErrorNotice error={error} />
        {sample && <MeasurementChoice sample={sample} onChange={setMeasurementId} />}
        {sample && <TestChoice sample={sample} Status={MeasurementStatus} onChange={showTest} />}
        {sample && <SampleTabs sample={sample} tabId={tabId} onChange={setTabId} />}
      </div>
    </Dialog>
  );
}
