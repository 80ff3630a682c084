import type { ReactNode } from 'react';
import type { MeasuredStandard, PickedStandard } from '../../../src-shared/api/transfer.ts';
import { disagree } from '../../../src-shared/identifiers.ts';
import { FEWEST_STANDARDS } from '../../../src-shared/learn/transfer/standard-ids.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { formatDateTime } from '../../ui/format.ts';

/** An older one may be from before the service, so it is not taken unasked. */
const RECENT_MS = 3 * 24 * 60 * 60_000;

/** The latest recent measurement of each picked standard. */
export function likelyStandards(picked: PickedStandard[], measured: MeasuredStandard[], now: number): number[] {
  const ids = picked.flatMap(
    (standard) =>
      measured.find(({ id, sound, measuredAt }) => sound && now - measuredAt < RECENT_MS && !disagree(id, standard.id))
        ?.sampleId ?? [],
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
        None is measured yet. Measure them at the Bench on {instrument}, each under its XFER ID, and then come back
        here. Under that ID it is never reported.
      </p>
    );
  }
  return (
    <>
      <p className="muted">
        Tick only those that were measured on {instrument} as it is now. It takes at least {FEWEST_STANDARDS}.
      </p>
      <div className="measured-standards">
        {measured.map((standard) => (
          <Checkbox
            key={standard.sampleId}
            label={standard.id}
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
