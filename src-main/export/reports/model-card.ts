import { html } from 'hono/html';
import type { Lab } from '../../../src-shared/api/lab.ts';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import type { ReportDocument } from '../../../src-shared/api/records.ts';
import { capitalised, formatCount, formatDate, formatDateTime, formatPercent } from '../../../src-shared/format.ts';
import type { GuardSummary } from '../../../src-shared/learn/guard/summary.ts';
import { classifierOf, type Spec, stepOf } from '../../../src-shared/learn/recipes/recipe.ts';
import { describeRule, FIGURE_MEANINGS, RULE_NAMES } from '../../../src-shared/learn/validation/call-wording.ts';
import { positiveFigures } from '../../../src-shared/learn/validation/positive-figures.ts';
import { aimsOf, type Rate } from '../../../src-shared/learn/validation/call-zone.ts';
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
  guard: GuardSummary;
  /** Of the positive class, among those who will be screened. */
  prevalence: number | undefined;
}

const percent = (share: number | null): string => formatPercent(share, 1);
const area = (value: number): string => value.toFixed(2);

function estimate(value: number | null, [low, high]: number[], format: (value: number) => string = percent): Markup {
  return value === null ? html`–` : html`${format(value)} <small>(${format(low)} to ${format(high)})</small>`;
}

const rate = ({ value, interval }: Rate): Markup => estimate(value, interval);

function marksOf({ simulated, state, history }: ModelCard): Markup[] {
  const overrides = history.flatMap(({ event, note }) => (state === 'approved' && event === 'approved' && note) || []);
  return [
    simulated &&
      mark('simulated', 'Simulated', 'Trained on simulated patients. These figures say nothing of real ones.'),
    state === 'draft' && mark('warning', 'Draft', 'This model has not been approved.'),
    overrides.length > 0 && mark('amended', 'Override', overrides.join('\n')),
  ].filter((one): one is Markup => Boolean(one));
}

function caveats({ warnings, objections, openObjections }: ModelCard): Markup | false {
  const prefixOf = (warning: string): string =>
    openObjections.includes(warning) ? 'Objection: ' : objections.includes(warning) ? 'Overridden: ' : '';
  return (
    warnings.length > 0 &&
    html`<h2>Caveats</h2>
      ${bullets(warnings.map((warning) => prefixOf(warning) + warning))}`
  );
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

function curves({ classes, positive, curves: byClass, byClass: figures, reliability }: ValidationReport): Markup {
  const square = { width: 330, height: 215, xDomain: [0, 1], yDomain: [0, 1] };
  const diagonal = { x: [0, 1], y: [0, 1], faint: true };
  const roc = classes
    .map((name, k) => ({
      name: `${name}, area ${area(figures[k].auroc)}`,
      x: [0, ...byClass[k].map(({ falsePositiveRate }) => falsePositiveRate)],
      y: [0, ...byClass[k].map(({ recall }) => recall)],
    }))
    .filter((_, k) => classes.length > 2 || classes[k] === positive);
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
  return html`<h2>If every sample got its likeliest class</h2>
    ${facts(
      positiveFigures(report).map(({ name, value, interval, isArea }) => {
        const format = isArea ? area : percent;
        return [name, interval ? estimate(value, interval, format) : format(value)];
      }),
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

function furtherChecks({ findings }: ModelCard): Markup | false {
  const rows = findings.map(({ title, finding, outcome }) => [
    typed(title),
    html`${outcome && html`<strong>${capitalised(outcome)}.</strong>`} ${typed(finding)}`,
  ]);
  return (
    rows.length > 0 &&
    html`<h2>Tests and further checks</h2>
      ${grid(['Check', 'Finding'], rows)}`
  );
}

function headline({ report, rule, prevalence }: PrintedCard): Markup {
  const { calls: zone, classes, positive, patients, folds, repeats } = report;
  const { sensitivity, specificity } = zone.byClass[classes.indexOf(positive)];
  const meanings = FIGURE_MEANINGS[rule];
  return html`<h2>For “${typed(positive)}”, on held-out patients</h2>
    <div class="headline">
      ${facts([
        [`Sensitivity (${meanings.sensitivity})`, rate(sensitivity)],
        [`Specificity (${meanings.specificity})`, rate(specificity)],
        ['Samples given a call', rate(zone.callRate)],
        ['Calls that were wrong', rate(zone.errorAmongCalls)],
      ])}
    </div>
    <p>
      ${patients} patients, cross-validated in ${folds} folds with ${formatCount(repeats, 'repeat')}. Intervals are 95%.
    </p>
    ${prevalence && worthOfCalls(report, prevalence)}`;
}

function calls({ report, rule }: ModelCard): Markup {
  const { calls: zone, classes, repeats } = report;
  const aims = aimsOf(zone, report).map(({ name, target }) => `${percent(target)} ${name}`);
  return html`<h2>True class against call</h2>
    <p>
      ${RULE_NAMES[rule]}${aims.length > 0 && `, aiming at ${aims.join(', ')}`}. ${typed(describeRule(report))}
      Probabilities weigh the classes equally, whatever their sizes.
      ${repeats > 1 && 'The counts are of samples, averaged over the repeats.'}
    </p>
    ${grid(
      ['True class', ...classes.map((label) => `Called ${label}`), 'Indeterminate', 'Unfamiliar'],
      zone.table.map(({ called, indeterminate, unfamiliar }, k) => [
        typed(classes[k]),
        ...[...called, indeterminate, unfamiliar].map((count) => String(Number(count.toFixed(1)))),
      ]),
    )}`;
}

function tolerances({ rows, method: how, twoPeople }: GuardSummary): Markup {
  return html`<h2>Tolerances</h2>
    <p>${how}</p>
    ${grid(
      ['Disturbance', 'Sound samples, up to', 'Tolerated', 'Limit'],
      rows.map(({ name, usual, tolerated, beyond }) => [name, usual, tolerated, beyond]),
    )}
    <p>${twoPeople}</p>`;
}

/** A spectrum is named by its file. */
function settingInWords(value: unknown): string {
  if (value instanceof Object) return 'file' in value ? String(value.file) : JSON.stringify(value);
  return String(value ?? 'none');
}

function settingsOf(settings: object): string {
  return Object.entries(settings)
    .filter(([name]) => name !== 'type')
    .map(
      ([name, value]) =>
        `${name.replace(/\B[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`)}: ${settingInWords(value)}`,
    )
    .join('; ');
}

function method({ steps, classifier, report: { diagnostics, svmCheck, confounders, seed } }: ModelCard): Markup {
  const row = (title: string, spec: Spec): Markup[] => [
    html`<span class="whole">${title}</span>`,
    typed(settingsOf(spec)),
  ];
  const chosen = settingsOf(diagnostics.chosen ?? {});
  const flagged = confounders.filter((finding) => finding.flagged).length;
  return html`<h2>Method</h2>
    ${grid(['Step', 'Settings'], [...steps.map((step) => row(stepOf(step).title, step)), row(classifierOf(classifier).title, classifier)])}
    ${chosen && html`<p>Chosen by tuning. ${typed(chosen)}.</p>`}
    ${facts([
      [
        'Confounder audit',
        confounders.length > 0 ? `${flagged} of ${confounders.length} suspects flagged` : 'Nothing to try',
      ],
      ['LIBSVM cross-check', svmCheck ? (svmCheck.agrees ? 'Agrees' : 'Does not agree') : ''],
      ['Seed', seed],
    ])}`;
}

function history({ history: events, createdAt, sha256 }: ModelCard): Markup {
  const added = { at: createdAt, event: 'added', actor: '', note: null, context: null };
  const rows = [added, ...events]
    .toSorted((a, b) => a.at - b.at)
    .map(({ at, event, actor, note, context }) => [
      html`<span class="whole">${formatDateTime(at)}</span>`,
      typed(`${capitalised(event)}${context?.instrument ? ` on ${context.instrument}` : ''}`),
      typed(actor),
      typed(note ?? ''),
    ]);
  return html`<h2>History</h2>
    ${grid(['When', 'What', 'Who', 'Note'], rows)}
    <p class="digest">Model SHA-256 ${sha256}</p>`;
}

export function modelCard(card: PrintedCard, printing: Printing): ReportDocument {
  const name = `${card.assay}, model ${card.version}`;
  const content = html`${letterhead('Model card', `${name} (${card.recipe}, ${formatDate(card.createdAt)})`, card.lab)}
    <div class="conclusion"><strong>${card.verdict.title}</strong>${typed(card.verdict.text)}</div>
    ${marksOf(card)} ${headline(card)} ${caveats(card)} ${calls(card)} ${furtherChecks(card)}
    ${performance(card.report)} ${tolerances(card.guard)} ${data(card)} ${method(card)} ${history(card)}`;
  const head = typed(`${name} · ${card.state}${card.simulated ? ' · simulated' : ''}`);
  return toDocument(`Model card ${card.assay} ${card.version}`, printing, [article(head, content)]);
}
