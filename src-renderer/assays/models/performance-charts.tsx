import { sum } from 'd3-array';
import type { ComponentProps, ReactNode } from 'react';
import type { Performance } from '../../../src-shared/learn/validation/performance.ts';
import { ChartFrame } from '../../charts/chart-frame.tsx';
import { seriesColour } from '../../charts/colours.ts';
import { type Series, XyChart } from '../../charts/xy-chart.tsx';
import { formatNumber } from '../../ui/format.ts';
import { formatArea, percentAxis } from '../wording.ts';

interface NamedCurve {
  name: string;
  colour?: string;
  curve: Performance['curves'][number];
}

interface Scored {
  classes: string[];
  positive: string;
  performance: Performance;
}

const diagonal = (name: string): Series => ({
  name,
  colour: 'var(--rule-strong)',
  dashed: true,
  points: [0, 1].map((end) => ({ x: end, y: end })),
});

/** With two classes, one is the other's mirror image, so only the positive one is worth showing. */
function classesToShow({ classes, positive }: Pick<Scored, 'classes' | 'positive'>): number[] {
  return classes.length === 2 ? [classes.indexOf(positive)] : [...classes.keys()];
}

export function RocChart({
  curves,
  ...chart
}: { curves: NamedCurve[] } & Pick<ComponentProps<typeof XyChart>, 'subtitle' | 'height' | 'overlay'>): ReactNode {
  const series = curves.map(({ curve, ...look }) => ({
    ...look,
    points: [{ x: 0, y: 0 }, ...curve.map(({ falsePositiveRate, recall }) => ({ x: falsePositiveRate, y: recall }))],
  }));
  return (
    <XyChart
      title="ROC curve"
      {...chart}
      x={percentAxis('False positives (1 − specificity)', [0, 1])}
      y={percentAxis('Sensitivity', [0, 1])}
      series={[...series, diagonal('Chance')]}
    />
  );
}

export function PerformanceCharts(props: Scored): ReactNode {
  const { classes, positive, performance } = props;
  const curvesWith = (area: 'auroc' | 'auprc'): NamedCurve[] =>
    classesToShow(props).map((k) => ({
      name: classes.length > 2 ? `${classes[k]}, ${formatArea(performance.byClass[k][area])}` : classes[k],
      colour: seriesColour(k),
      // A class that a test's cohort lacks has no curve.
      curve: performance.curves[k].filter(({ recall, falsePositiveRate }) =>
        [recall, falsePositiveRate].every(Number.isFinite),
      ),
    }));
  const { auroc, auprc } = performance.byClass[classes.indexOf(positive)];
  return (
    <>
      <RocChart curves={curvesWith('auroc')} subtitle={`Area ${formatArea(auroc)} for ${positive}`} />
      <XyChart
        title="Precision and recall"
        subtitle={`Area ${formatArea(auprc)} for ${positive}, in this cohort`}
        x={percentAxis('Recall (sensitivity)', [0, 1])}
        y={percentAxis('Precision', [0, 1])}
        series={curvesWith('auprc').map(({ curve, ...look }) => ({
          ...look,
          // The area is average precision, in which each precision holds back to the recall before it.
          mark: 'step',
          points: [
            ...curve.map(({ precision }, point) => ({ x: point > 0 ? curve[point - 1].recall : 0, y: precision })),
            ...curve.slice(-1).map(({ recall, precision }) => ({ x: recall, y: precision })),
          ],
        }))}
      />
      <ConfusionMatrix {...props} />
      <XyChart
        title="Calibration"
        subtitle="Is a sample given 80% right 80% of the time?"
        x={percentAxis('Probability given to the likeliest class', [0, 1])}
        y={percentAxis('Share that were right', [0, 1])}
        series={[
          {
            name: 'This model',
            mark: 'line-points',
            points: performance.reliability.map(({ predicted, observed, samples }) => ({
              x: predicted,
              y: observed,
              label: `${formatNumber(samples, 2)} samples`,
            })),
          },
          diagonal('Perfect'),
        ]}
      />
    </>
  );
}

/** As percentages of the plot, so that the text keeps its size. */
const GRID = { left: 26, top: 18, width: 68, height: 78 };

const HEADING_CHARACTERS = 50;
const MARGIN_CHARACTERS = 18;

const shortened = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function ConfusionMatrix({ classes, performance: { confusion } }: Scored): ReactNode {
  const across = (column: number): string => `${GRID.left + (GRID.width * column) / classes.length}%`;
  const down = (row: number): string => `${GRID.top + (GRID.height * row) / classes.length}%`;
  const table = (): (string | number)[][] => [
    ['True class', ...classes.map((label) => `Likeliest: ${label}`)],
    ...confusion.map((counts, row) => [classes[row], ...counts]),
  ];
  const description = confusion.map((counts, k) => `${classes[k]}: ${counts.map((n) => formatNumber(n)).join(', ')}`);
  return (
    <ChartFrame
      title="Confusion matrix"
      subtitle={
        confusion.flat().every(Number.isInteger)
          ? 'Samples, if each had to be called'
          : 'Samples, averaged over the repeats'
      }
      table={table}
    >
      <svg role="img" aria-label={`Confusion matrix. ${description.join('. ')}`} dominantBaseline="middle">
        <text x={across(classes.length / 2)} y="5%" textAnchor="middle">
          Likeliest class
        </text>
        <text x={`${GRID.left - 2}%`} y="13%" textAnchor="end">
          True class
        </text>
        {classes.map((label, k) => (
          <g key={label}>
            <text x={across(k + 0.5)} y="13%" textAnchor="middle" fill="var(--ink)">
              {shortened(label, HEADING_CHARACTERS / classes.length)}
            </text>
            <text x={`${GRID.left - 2}%`} y={down(k + 0.5)} textAnchor="end" fill="var(--ink)">
              {shortened(label, MARGIN_CHARACTERS)}
            </text>
            {confusion[k].map((count, column) => (
              <g key={column}>
                <rect
                  x={across(column)}
                  y={down(k)}
                  width={`${GRID.width / classes.length}%`}
                  height={`${GRID.height / classes.length}%`}
                  fill={column === k ? 'var(--accent)' : 'var(--bad)'}
                  fillOpacity={0.04 + (0.4 * count) / (sum(confusion[k]) || 1)}
                  stroke="var(--surface)"
                  strokeWidth={2}
                />
                <text x={across(column + 0.5)} y={down(k + 0.5)} textAnchor="middle" fill="var(--ink)" fontSize="1.3em">
                  {Number(count.toFixed(1))}
                </text>
              </g>
            ))}
          </g>
        ))}
      </svg>
    </ChartFrame>
  );
}
