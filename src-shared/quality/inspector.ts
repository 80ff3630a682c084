import { continuedTo, covers, coversOnceAligned } from '../spectrum/resample.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { shapeOf } from './agreement.ts';
import { crop, extentOf } from './band-shape.ts';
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

/** A scan whose axis has moved lacks one end of the range, and no check may be skipped for that. */
function asChecked(spectrum: Spectrum, { range }: Protocol): Spectrum {
  return covers(spectrum, range) || !coversOnceAligned(spectrum, range) ? spectrum : continuedTo(spectrum, range);
}

export function inspectorFor(protocol: Protocol): (spectrum: Spectrum) => Inspection {
  const protocolKey = JSON.stringify(protocol);
  return (spectrum) => {
    const known = inspections.get(spectrum);
    if (known?.protocolKey === protocolKey) return known.inspection;
    const scan = measureScan(protocol, asChecked(spectrum, protocol));
    const inspection: Inspection = {
      ...scan,
      spectrum: crop(scan.spectrum, extentOf(spectrum)),
      checks: once(() => checkScan(protocol, scan, { wet: false })),
      wetChecks: once(() => checkScan(protocol, scan, { wet: true })),
      shape: once(() => shapeOf(scan.spectrum, protocol)),
    };
    inspections.set(spectrum, { protocolKey, inspection });
    return inspection;
  };
}
