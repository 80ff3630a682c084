import { html } from 'hono/html';
import type { Lab } from '../../../src-shared/api/lab.ts';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import type { ReportDocument } from '../../../src-shared/api/records.ts';
import { formatCount, formatDate, formatDateTime, formatNumber, formatPercent } from '../../../src-shared/format.ts';
import { classifierOf, type Spec, stepOf } from '../../../src-shared/learn/recipes/recipe.ts';
import type { Rate } from '../../../src-shared/learn/validation/call-zone.ts';
import { predictiveRanges } from '../../../src-shared/learn/validation/predictive-ranges.ts';
import type { ValidationReport } from '../../../src-shared/learn/validation/report.ts';
import {
  article,
  bullets,
  facts,
  grid,
  letterhead,
  mark,
  type Markup,
  type Printing,
  toDocument,
  typed,
} from './document.ts';
import { plot } from './plot.ts';

interface PrintedCard extends ModelCard {
  assay: string;
  lab: Lab;
  /** Of the positive class, among those who will be screened. */
  prevalence: number | undefined;
}

const percent = (share: number | null): string => formatPercent(share, 1);
const threeDecimals = (value: number): string => value.toFixed(3);

function estimate(value: number | null, [low, high]: number[], format: (value: number) => string = percent): Markup {
  return value === null ? html`–` : html`${format(value)} <small>(${format(low)} to ${format(high)})</small>`;
}

const rate = ({ value, interval }: Rate): Markup => estimate(value, interval);

function marksOf({ simulated, state, history }: ModelCard): Markup[] {
  const override = history.find(({ event, note }) => event === 'approved' && note)?.note;
  return [
    simulated &&
      mark('simulated', 'Simulated', 'Trained on simulated patients. These figures say nothing of real ones.'),
    state === 'draft' && mark('warning', 'Draft', 'This model has not been approved.'),
    state === 'retired' && mark('warning', 'Retired', 'This model no longer screens new samples.'),
    override && mark('amended', 'Approved with a reason', override),
  ].filter((one): one is Markup => Boolean(one));
}

function data({ report, cohort, context, technique, range, usualReplicates }: ModelCard): Markup {
  const exclusions = cohort?.exclusions.map(
    ({ reason, spectra }) => `${formatCount(spectra, 'spectrum', 'spectra')} excluded: ${reason}`,
  );
  return html`<h2>Training data</h2>
    ${facts([
      ['Cohort', cohort?.name ?? 'From a model file'],
      ['Patients', report.classes.map((label, k) => `${report.patientsByClass[k]} ${label}`).join(', ')],
      ['Samples and spectra', `${report.samples} and ${report.spectra}`],
      ['Usual replicates', usualReplicates],
      ['Technique', technique === 'ftir' ? 'FTIR' : 'Raman'],
      ['Range', `${Math.round(range[0])} to ${Math.round(range[1])} cm⁻¹`],
      ['Specimen', context?.specimen ?? ''],
      ['Instrument', context?.instrument ?? ''],
    ])}
    ${exclusions && bullets(exclusions)}`;
}

function curves({ classes, positive, curves: byClass, reliability }: ValidationReport): Markup {
  const square = { width: 330, height: 215, xDomain: [0, 1], yDomain: [0, 1] };
  const diagonal = { x: [0, 1], y: [0, 1], faint: true };
  const roc = classes
    .map((name, k) => ({
      name,
      x: [0, ...byClass[k].map(({ falsePositiveRate }) => falsePositiveRate)],
      y: [0, ...byClass[k].map(({ recall }) => recall)],
    }))
    .filter(({ name }) => classes.length > 2 || name === positive);
  const calibration = {
    name: 'Most probable class',
    x: reliability.map(({ predicted }) => predicted),
    y: reliability.map(({ observed }) => observed),
    dotted: true,
  };
  return html`<div class="side-by-side">
    ${plot({ ...square, xLabel: '1 − specificity', yLabel: 'Sensitivity', lines: [...roc, { ...diagonal, name: 'Chance' }] })}
    ${plot({ ...square, xLabel: 'Stated probability', yLabel: 'Share that was right', lines: [calibration, { ...diagonal, name: 'Perfect calibration' }] })}
  </div>`;
}

function performance(report: ValidationReport): Markup {
  const { classes, intervals, byClass, confusion, folds, repeats } = report;
  return html`<h2>Performance on held-out patients</h2>
    <p>
      Cross-validated by patient, in ${folds} folds with ${formatCount(repeats, 'repeat')}. Everything learnt, tuning
      included, was learnt inside each fold. Here every sample is given its most probable class. Intervals are 95%.
    </p>
    ${facts([
      ['Balanced accuracy', estimate(report.balancedAccuracy, intervals.balancedAccuracy)],
      ['AUROC', estimate(report.auroc, intervals.auroc, threeDecimals)],
      ['Accuracy', estimate(report.accuracy, intervals.accuracy)],
      ['Within the familiarity limit', percent(report.familiarRate)],
    ])}
    ${grid(
      ['True class', ...classes.map((label) => `Taken for ${label}`), 'Sensitivity', 'Specificity'],
      classes.map((label, k) => [
        typed(label),
        ...confusion[k].map((count) => formatNumber(count)),
        estimate(byClass[k].recall, intervals.byClass[k].recall),
        estimate(byClass[k].specificity, intervals.byClass[k].specificity),
      ]),
    )}
    ${curves(report)}`;
}

function worthOfCalls({ calls: zone, classes, positive }: ValidationReport, prevalence: number): Markup {
  const worth = predictiveRanges(zone.byClass[classes.indexOf(positive)], prevalence);
  return html`<p>
    Where ${percent(prevalence)} of those screened are ${typed(positive)}, the positive predictive value is
    ${rate(worth.positive)} and the negative ${rate(worth.negative)}.
  </p>`;
}

function furtherChecks({ checks }: ModelCard): Markup | false {
  const rows = checks.flatMap(({ title, finding }) => (finding ? [[typed(title), typed(finding)]] : []));
  return (
    rows.length > 0 &&
    html`<h2>Further checks</h2>
      ${grid(['Check', 'Finding'], rows)}`
  );
}

function calls({ report, prevalence }: PrintedCard): Markup {
  const { calls: zone, classes } = report;
  return html`<h2>Calls and the indeterminate zone</h2>
    <p>
      The thresholds aim at ${percent(zone.targets.sensitivity)} sensitivity and ${percent(zone.targets.specificity)}
      specificity among calls.
      <strong
        >${zone.targetsMet ? 'They are within reach: the held-out figures follow.' : 'Held-out patients do not support them.'}</strong
      >
      A sample below its threshold is indeterminate. One that fails the quality checks, or is unlike the cohort, gets no
      class. Probabilities weigh the classes equally, whatever their sizes.
    </p>
    ${facts([
      ['Samples called', rate(zone.callRate)],
      ['Errors among calls', rate(zone.errorAmongCalls)],
      ['Errors if all were called', rate(zone.forcedError)],
    ])}
    ${grid(
      ['Class', 'Called from a probability of', 'Sensitivity among calls', 'Specificity among calls'],
      classes.map((label, k) => [
        typed(label),
        percent(zone.thresholds[k]),
        rate(zone.byClass[k].sensitivity),
        rate(zone.byClass[k].specificity),
      ]),
    )}
    ${prevalence && worthOfCalls(report, prevalence)}`;
}

function settingsOf(settings: object): string {
  return Object.entries(settings)
    .filter(([name]) => name !== 'type')
    .map(
      ([name, value]) =>
        `${name.replace(/\B[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`)}: ${value instanceof Object ? JSON.stringify(value) : String(value)}`,
    )
    .join('; ');
}

function method({ steps, classifier, report: { diagnostics, svmCheck, confounders, seed } }: ModelCard): Markup {
  const row = (title: string, spec: Spec): Markup[] => [
    html`<span class="whole">${title}</span>`,
    typed(settingsOf(spec)),
  ];
  const flagged = confounders.filter((finding) => finding.flagged).length;
  return html`<h2>Method</h2>
    ${grid(['Step', 'Settings'], [...steps.map((step) => row(stepOf(step).title, step)), row(classifierOf(classifier).title, classifier)])}
    ${facts([
      ['Chosen by tuning', settingsOf(diagnostics.chosen ?? {})],
      [
        'Confounder audit',
        confounders.length > 0 ? `${flagged} of ${confounders.length} suspects flagged` : 'Nothing to try',
      ],
      ['LIBSVM cross-check', svmCheck ? (svmCheck.agrees ? 'Agrees' : 'Does not agree') : ''],
      ['Seed', seed],
    ])}`;
}

function history({ history: events, createdAt, sha256 }: ModelCard): Markup {
  const rows = events
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, event, actor, note, context }) => [
      html`<span class="whole">${formatDateTime(at)}</span>`,
      typed(`${event[0].toUpperCase()}${event.slice(1)}${context?.instrument ? ` on ${context.instrument}` : ''}`),
      typed(actor),
      typed(note ?? ''),
    ]);
  return html`<h2>History</h2>
    ${grid(['When', 'What', 'Who', 'Note'], [[formatDateTime(createdAt), 'Added', '', ''], ...rows])}
    <p class="digest">Model SHA-256 ${sha256}</p>`;
}

export function modelCard(card: PrintedCard, printing: Printing): ReportDocument {
  const name = `${card.assay}, model ${card.version}`;
  const content = html`${letterhead('Model card', `${name} (${card.recipe}, ${formatDate(card.createdAt)})`, card.lab)}
  ${marksOf(card)}
  ${
    card.warnings.length > 0 &&
    html`<h2>Warnings</h2>
      ${bullets(card.warnings)}`
  }
  ${data(card)} ${performance(card.report)} ${calls(card)} ${furtherChecks(card)} ${method(card)} ${history(card)}`;
  const head = typed(`${name} · ${card.state}${card.simulated ? ' · simulated' : ''}`);
  return toDocument(`Model card ${card.assay} ${card.version}`, printing, [article(head, content)]);
}
