import type { ReactNode } from 'react';
import type { MeasuredStandard, PickedStandard } from '../../../src-shared/api/transfer.ts';
import { disagree, labelOf } from '../../../src-shared/identifiers.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { formatDateTime } from '../../ui/format.ts';

/** An older one may be a later visit of that patient, or from before the service, so it is not taken unasked. */
const RECENT_MS = 3 * 24 * 60 * 60_000;

/** The latest recent measurement of each picked standard. */
export function likelyStandards(picked: PickedStandard[], measured: MeasuredStandard[], now: number): number[] {
  const ids = picked.flatMap(
    (standard) =>
      measured.find(
        ({ patient, sample, sound, measuredAt }) =>
          sound &&
          now - measuredAt < RECENT_MS &&
          !disagree(patient, standard.patient) &&
          !disagree(sample, standard.sample),
      )?.sampleId ?? [],
  );
  return [...new Set(ids)];
}

interface Props {
  instrument: string;
  measured: MeasuredStandard[];
  chosen: number[];
  onTick: (sampleId: number, isTicked: boolean) => void;
}

export function MeasuredStandards({ instrument, measured, chosen, onTick }: Props): ReactNode {
  if (measured.length === 0) {
    return (
      <p className="muted">
        None is measured yet. Measure them at the Bench on {instrument}, each under the ID shown, and then come back
        here.
      </p>
    );
  }
  return (
    <>
      <p className="muted">
        Tick only the very specimens that trained the model, and no later sample of the same patient.
      </p>
      <div className="measured-standards">
        {measured.map((standard) => (
          <Checkbox
            key={standard.sampleId}
            label={labelOf(standard)}
            hint={standard.sound ? formatDateTime(standard.measuredAt) : 'Incomplete or invalid'}
            disabled={!standard.sound}
            checked={chosen.includes(standard.sampleId)}
            onChange={(isTicked) => onTick(standard.sampleId, isTicked)}
          />
        ))}
      </div>
    </>
  );
}
