import { covers, coversOnceAligned } from '../spectrum/resample.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { shapeOf } from './agreement.ts';
import { extentOf } from './band-shape.ts';
import { checkScan } from './checks.ts';
import type { Check } from './evidence.ts';
import type { Protocol } from './protocol.ts';
import { measureScan, type Scan } from './scan.ts';

/** A scan's measures and checks under one protocol. Each is worked out once, when first wanted. */
export interface Inspection extends Scan {
  checks: () => Check[];
  wetChecks: () => Check[];
  shape: () => number[];
}

// A sample is assessed again after every scan, with the same Spectrum objects.
const inspections = new WeakMap<Spectrum, { protocolKey: string; inspection: Inspection }>();

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** A scan whose axis has moved a little is checked on the part of the range that it has. */
function withRangeOf(spectrum: Spectrum, protocol: Protocol): Protocol {
  const [[first, last], [low, high]] = [extentOf(spectrum), protocol.range];
  if (covers(spectrum, protocol.range) || !coversOnceAligned(spectrum, protocol.range)) return protocol;
  return { ...protocol, range: [Math.max(low, first), Math.min(high, last)] };
}

export function inspectorFor(protocol: Protocol): (spectrum: Spectrum) => Inspection {
  const protocolKey = JSON.stringify(protocol);
  return (spectrum) => {
    const known = inspections.get(spectrum);
    if (known?.protocolKey === protocolKey) return known.inspection;
    const own = withRangeOf(spectrum, protocol);
    const scan = measureScan(own, spectrum);
    const inspection: Inspection = {
      ...scan,
      checks: once(() => checkScan(own, scan, { wet: false })),
      wetChecks: once(() => checkScan(own, scan, { wet: true })),
      shape: once(() => shapeOf(scan.spectrum, protocol)),
    };
    inspections.set(spectrum, { protocolKey, inspection });
    return inspection;
  };
}
