import { useState } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { useCall } from '../station/queries.ts';

interface ShownSample {
  sample: SampleDetail | undefined;
  error: Error | null;
  showTest: (testId: number) => void;
}

/** A sample with one of its tests. It stays on the screen while another test is fetched, but never in place of another sample. */
export function useSample(id: number | undefined, measurementId?: number, firstTestId?: number): ShownSample {
  const [testId, showTest] = useState(firstTestId);
  const input = id === undefined ? null : { id, measurementId, testId };
  const { data, error } = useCall('samples.get', input, { keepPrevious: true });
  return { sample: data?.id === id ? data : undefined, error, showTest };
}
