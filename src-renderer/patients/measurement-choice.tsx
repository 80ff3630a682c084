import type { ReactNode } from 'react';
import type { MeasurementSummary, SampleDetail } from '../../src-shared/api/samples.ts';
import { Choices } from '../ui/fields.tsx';
import { formatBrief } from '../ui/format.ts';

function describe({ state, isReported, scanCount, startedAt }: MeasurementSummary, place: number): string {
  const name = place === 0 ? 'First' : `Repeat ${place}`;
  if (state.kind === 'requested' && scanCount === 0) return `${name} · asked for`;
  const role = isReported ? 'reported' : state.kind === 'measuring' ? 'under way' : 'not reported';
  return `${name} · ${formatBrief(startedAt)} · ${role}`;
}

interface MeasurementChoiceProps {
  sample: SampleDetail;
  /** Undefined for the reported one, which a correction may change. */
  onChange: (measurementId: number | undefined) => void;
}

/** Nothing for a sample that was never repeated. */
export function MeasurementChoice({ sample, onChange }: MeasurementChoiceProps): ReactNode {
  const { measurements, measurementId } = sample;
  if (measurements.length === 1 && measurements[0].id === measurementId) return null;
  return (
    <div className="measurement-choice">
      <Choices
        label="Measurement"
        look="segments"
        options={measurements.map((one, place) => ({ value: one.id, label: describe(one, place) }))}
        value={measurementId}
        onChange={(id) => onChange(measurements.some((one) => one.id === id && one.isReported) ? undefined : id)}
      />
    </div>
  );
}
