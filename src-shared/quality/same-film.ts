import type { Spectrum } from '../spectrum/spectrum.ts';
import { disagreement } from './agreement.ts';
import { inspectorFor } from './inspector.ts';
import type { Protocol } from './protocol.ts';

/** A film that stays on the crystal changes by less than these, in percent. Another deposit differs by more. */
const MOST_CHANGE = { thickness: 2.5, shape: 0.4, waterIndex: 8 };
/** What noise adds to the change of shape, for each unit of noise over signal. */
const SHAPE_FROM_NOISE = 800;

/** Whether `next` is a further scan of the dry film in `previous`, rather than another deposit. */
export function isSameFilm(protocol: Protocol, previous: Spectrum, next: Spectrum): boolean {
  if (protocol.drying.mode === 'none') return false;
  const [before, after] = [previous, next].map(inspectorFor(protocol));
  return (
    !after.isEmpty &&
    100 * Math.abs(after.water.index - before.water.index) <= MOST_CHANGE.waterIndex &&
    100 * Math.abs(after.signal / before.signal - 1) <= MOST_CHANGE.thickness &&
    disagreement(before.shape(), after.shape()) <= MOST_CHANGE.shape + (SHAPE_FROM_NOISE * after.noise) / after.signal
  );
}
