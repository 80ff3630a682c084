import { withUnit } from '../../../src-shared/amounts.ts';
import type { CohortSummary } from '../../../src-shared/api/cohorts.ts';
import type { ClassSummary } from '../../../src-shared/learn/explore/explore-cohort.ts';
import type { LegendEntry } from '../../charts/chart-frame.tsx';
import { scaleColour, seriesColour } from '../../charts/colours.ts';
import { formatValues } from '../wording.ts';

// A cohort's labels are classes or reference values. This is how either is named and coloured.

export const labelInWords = ({ quantity }: CohortSummary, label: string): string =>
  withUnit(label, quantity?.unit ?? '');

export function labelColour({ classes, values }: CohortSummary, label: string): string {
  if (!values) return seriesColour(classes.indexOf(label));
  return scaleColour((Number(label) - values[0]) / (values[1] - values[0]));
}

export function labelLegend(cohort: CohortSummary): LegendEntry[] {
  const labels = cohort.values?.map(String) ?? cohort.classes;
  return labels.map((label) => ({ name: labelInWords(cohort, label), colour: labelColour(cohort, label) }));
}

/** Of a class, or of a band of values. */
export function groupLook(cohort: CohortSummary, { label, band }: ClassSummary): LegendEntry {
  if (!band) return { name: label, colour: labelColour(cohort, label) };
  return { name: formatValues(band.range, cohort.quantity), colour: labelColour(cohort, String(band.mean)) };
}
