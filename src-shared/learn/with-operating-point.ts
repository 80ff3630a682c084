import type { ClassModel } from './model.ts';
import { type OperatingPointInput, parseOperatingPoint } from './validation/call-rule.ts';
import { fitCallZone } from './validation/call-zone.ts';

/** The same model with other thresholds, and the held-out figures that go with them. */
export function withOperatingPoint(model: ClassModel, point: OperatingPointInput): ClassModel {
  const { heldOut, report } = model;
  return { ...model, report: { ...report, calls: fitCallZone(heldOut, report, parseOperatingPoint(point)) } };
}
