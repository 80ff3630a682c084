import type { Spectrum } from '../spectrum/spectrum.ts';
import { shapeOf } from './agreement.ts';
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

export function inspectorFor(protocol: Protocol): (spectrum: Spectrum) => Inspection {
  const protocolKey = JSON.stringify(protocol);
  return (spectrum) => {
    const known = inspections.get(spectrum);
    if (known?.protocolKey === protocolKey) return known.inspection;
    const scan = measureScan(protocol, spectrum);
    const inspection: Inspection = {
      ...scan,
      checks: once(() => checkScan(protocol, scan, { wet: false })),
      wetChecks: once(() => checkScan(protocol, scan, { wet: true })),
      shape: once(() => shapeOf(scan.spectrum, protocol)),
    };
    inspections.set(spectrum, { protocolKey, inspection });
    return inspection;
  };
}
