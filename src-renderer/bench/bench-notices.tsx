import { RotateCcw, TestTube } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BenchView, Placement } from '../../src-shared/api/bench.ts';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { isSigned } from '../../src-shared/lifecycle/test.ts';
import { isRepeatOpen, showsReported } from '../patients/sample-facts.ts';
import { routeOfSample } from '../patients/sample-status.tsx';
import { EndRepeatButton } from '../review/repeat-notice.tsx';
import { Button } from '../ui/button.tsx';
import { formatCount } from '../ui/format.ts';
import { navigate } from '../ui/route.ts';
import { Notice } from '../ui/status.tsx';
import { useBenchDesk } from './bench-desk.tsx';

const EARLIER_STANDS = 'The earlier result is kept, and stands until the repeat is complete.';
const OWN_RESULT = 'It gets a result of its own.';

export function openScans(sample: SampleDetail): void {
  navigate(...routeOfSample(sample), 'scans', showsReported(sample) ? '' : sample.measurementId);
}

/** Each answer with what it will do. Neither changes anything until a scan comes. */
export function RepeatOrNew({ placement, sample }: { placement: Placement; sample: SampleDetail | null }): ReactNode {
  const { place } = useBenchDesk();
  const needsManager = sample !== null && isSigned(sample.review) && !isRepeatOpen(sample);
  return (
    <div className="repeat-or-new">
      <Button size="large" icon={RotateCcw} disabled={needsManager} onClick={() => place(placement, 'repeat')}>
        Repeat
      </Button>
      <p>
        {needsManager
          ? 'This sample has been signed. A manager can ask for its repeat, in Review.'
          : `The same specimen again. ${EARLIER_STANDS}`}
      </p>
      <Button size="large" icon={TestTube} onClick={() => place(placement, 'new')}>
        New specimen
      </Button>
      <p>Another specimen of this patient. {OWN_RESULT}</p>
    </div>
  );
}

/** What the scans on the bench do to earlier ones. */
export function BenchNotices({ view: { sample, placement, overwritten } }: { view: BenchView }): ReactNode {
  const intent = sample ? null : placement?.intent;
  const paths = [...new Set(overwritten.map(({ path }) => path))];
  const replaced = overwritten.flatMap(({ scanIds }) => scanIds).length;
  return (
    <div className="stack bench-notices">
      {intent && (
        <Notice title={intent === 'repeat' ? 'A repeat.' : 'A new specimen.'}>
          {intent === 'repeat' ? EARLIER_STANDS : OWN_RESULT} Pressed by mistake? Press Take off.
        </Notice>
      )}
      {sample && isRepeatOpen(sample) && (
        <Notice title="A repeat." actions={<EndRepeatButton sample={sample} />}>
          {sample.signatures.at(0)?.decision === 'rejected' ? 'The earlier measurement is kept.' : EARLIER_STANDS}
        </Notice>
      )}
      {sample && replaced > 0 && (
        <Notice
          tone="warn"
          title={`${paths.join(', ')} replaced ${formatCount(replaced, 'earlier scan')}.`}
          actions={<Button onClick={() => openScans(sample)}>See the scans</Button>}
        >
          What was replaced is kept, and no longer counts.
        </Notice>
      )}
    </div>
  );
}
