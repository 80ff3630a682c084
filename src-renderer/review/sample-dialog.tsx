import { type ReactNode, useState } from 'react';
import { SampleTabs } from '../patients/sample-tabs.tsx';
import { useCall } from '../station/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice } from '../ui/status.tsx';
import './review.css';

/** A close look at one sample, without leaving the list that it is in. */
export function SampleDialog({ id, title, onClose }: { id: number; title: string; onClose: () => void }): ReactNode {
  const { data: sample, error } = useCall('samples.get', { id });
  const [tabId, setTabId] = useState<string>();
  return (
    <Dialog title={title} wide onClose={onClose}>
      <div className="stack sample-dialog">
        <ErrorNotice error={error} />
        {sample && <SampleTabs sample={sample} tabId={tabId} onChange={setTabId} />}
      </div>
    </Dialog>
  );
}
