import { extent, groups, rollups } from 'd3-array';
import { html } from 'hono/html';
import { FLAG_WORDS, intervalInWords, isFlagged, rangeInWords, withUnit } from '../../../src-shared/amounts.ts';
import type { Lab } from '../../../src-shared/api/lab.ts';
import type { ControlRun } from '../../../src-shared/api/quality.ts';
import type { ReportDocument, Verification } from '../../../src-shared/api/records.ts';
import {
  asSentences,
  formatCount,
  formatDate,
  formatDateTime,
  formatNumber,
  formatPercent,
  formatProbability,
} from '../../../src-shared/format.ts';
import { fileStamp } from '../local-time.ts';
import {
  callProbability,
  conclusionOf,
  conditionNote,
  type ReportedSample,
  reportStatusOf,
} from '../reported-sample.ts';
import {
  article,
  below,
  facts,
  grid,
  letterhead,
  mark,
  type Markup,
  type Printing,
  toDocument,
  typed,
  whole,
} from './document.ts';

export interface ReportedControl extends ControlRun {
  instrument: string;
  /** Null unless the bench runs several. */
  test: string | null;
  /** Null for a class. */
  unit: string | null;
}

export interface Batch {
  lab: Lab;
  /** One for each test of each sample. */
  samples: ReportedSample[];
  /** The runs of the same instruments and days. */
  controls: ReportedControl[];
  lastEntry: Verification['lastEntry'];
}

const VERDICTS = { passed: 'Passed', warning: 'Passed with a warning', failed: 'Failed', unjudged: 'Not judged' };

const distinct = (texts: string[]): string => [...new Set(texts)].join('; ');

/** Values are counted by their flags. */
function kindOfResult(report: ReportedSample): string {
  const amount = report.result?.amount;
  return amount ? (amount.flag ? FLAG_WORDS[amount.flag] : 'Measured') : conclusionOf(report);
}

function tally(heading: string, samples: ReportedSample[], kindOf: (sample: ReportedSample) => string): Markup {
  const counts = rollups(samples, ({ length }) => length, kindOf).sort((a, b) => b[1] - a[1]);
  const rows = counts.map(([kind, count]) => [typed(kind), count, whole(formatPercent(count / samples.length))]);
  return html`<div>${grid([heading, 'Samples', 'Share'], rows)}</div>`;
}

function certaintyOf({ result }: ReportedSample): string {
  const probability = callProbability(result);
  return probability === null
    ? (result?.amount && intervalInWords(result.amount)) || '–'
    : formatProbability(probability);
}

function resultCell(report: ReportedSample): Markup {
  const { result, signature } = report;
  const conclusion = (result?.amount ? whole : typed)(conclusionOf(report));
  const range = result?.amount && rangeInWords(result.amount);
  return html`${isFlagged(result?.amount ?? null) ? html`<strong>${conclusion}</strong>` : conclusion}${below([
    range && `Range ${range}`,
    conditionNote(report),
    asSentences(result?.reasons ?? []),
    signature?.comment,
    signature?.controlOverride && `Controls overridden: ${signature.controlOverride}`,
    ...report.doubts.map((doubt) => `In doubt: ${doubt}`),
  ])}`;
}

/** Every row names its patient, since a page may break between the tests of one sample. */
function testRow(report: ReportedSample, namesTest: boolean): Markup[] {
  const { signature, patientName, sample, simulated } = report;
  const [measured, meaning] = [formatDateTime(report.measuredAt), signature?.meaning];
  const patient = html`<strong>${typed(report.patient)}</strong
    >${below([patientName, sample && `Specimen ${sample}`, simulated && 'Simulated'])}`;
  const signer = signature
    ? html`${typed(signature.signer)}<small class="whole">${formatDateTime(signature.signedAt)}</small>`
    : html`–`;
  const [result, certainty, status] = [resultCell(report), whole(certaintyOf(report)), whole(reportStatusOf(report))];
  return namesTest
    ? [
        html`${patient}<small class="whole">${measured}</small>`,
        typed(report.test.name),
        result,
        certainty,
        status,
        signer,
      ]
    : [patient, whole(measured), result, certainty, html`${status}<small class="whole">${meaning}</small>`, signer];
}

function testTable(reports: ReportedSample[], namesTest: boolean): Markup {
  const hasValues = reports.some(({ result }) => result?.amount);
  const hasCalls = reports.some(({ result }) => callProbability(result) !== null);
  const certainty = hasValues ? (hasCalls ? 'Probability, or 95% interval' : '95% interval') : 'Probability';
  return grid(
    ['Patient', namesTest ? 'Test' : 'Measured', 'Result', certainty, 'Report', 'Signed by'],
    reports.map((report) => testRow(report, namesTest)),
  );
}

function valueOfControl({ score, target, unit }: ReportedControl): string | null {
  if (unit === null || score === null) return null;
  return withUnit(formatNumber(score), unit) + (target === null ? '' : `, against a target of ${target}`);
}

function verdictOf(control: ReportedControl): Markup {
  const { test, verdict, cause } = control;
  return html`<div>
    ${test && html`${typed(test)}: `}${VERDICTS[verdict]}${below([valueOfControl(control), cause])}
  </div>`;
}

/** `tests` judged one run. */
function controlRow(tests: ReportedControl[]): Markup[] {
  const [{ code, lot, instrument, time, action }] = tests;
  return [
    typed(code),
    typed(lot || '–'),
    typed(instrument),
    whole(formatDateTime(time)),
    html`${tests.map(verdictOf)}${below([action && `${action.actor}: ${action.action}`])}`,
  ];
}

export function batchReport({ lab, samples, controls, lastEntry }: Batch, printing: Printing): ReportDocument {
  const [first = 0, last = 0] = extent(samples, ({ measuredAt }) => measuredAt);
  const days = [...new Set([first, last].map(formatDate))].join(' to ');
  const countSamples = (reports: ReportedSample[]): number => new Set(reports.map(({ sampleId }) => sampleId)).size;
  const simulated = countSamples(samples.filter((sample) => sample.simulated));
  const unsigned = countSamples(samples.filter(({ signature, overtakenBy }) => !signature || overtakenBy));
  const share = (count: number): string => `${count} of ${formatCount(countSamples(samples), 'sample')}`;
  const byTest = groups(samples, ({ test }) => test.name);
  const isMixed = byTest.length > 1;
  const models = samples.flatMap(({ result, test }) =>
    result?.model ? [`${isMixed ? `${test.name}: version` : 'Version'} ${result.model.version}`] : [],
  );
  const content = html`${letterhead('Batch report', days, lab)}
    ${simulated > 0 && mark('simulated', 'Simulated', `Simulated patients, spectra and results: ${share(simulated)}.`)}
    ${unsigned > 0 && mark('warning', 'Not all signed', `Awaiting a signature, and not to be acted on: ${share(unsigned)}.`)}
    <h2>Summary</h2>
    ${facts([
      ['Test', distinct(samples.map(({ test }) => test.name))],
      ['Specimen', distinct(samples.map(({ specimen }) => specimen))],
      ['Instrument', distinct(samples.map(({ instrument }) => instrument))],
      ['Model', distinct(models)],
    ])}
    ${lastEntry && html`<p class="digest">The audit trail ends with entry ${lastEntry.id}, hash ${lastEntry.hash}</p>`}
    <h2>Outcomes</h2>
    ${byTest.map(([name, own]) => html`<div class="side-by-side">${tally(isMixed ? name : 'Result', own, kindOfResult)}${tally('Report', own, reportStatusOf)}</div>`)}
    <h2>Controls</h2>
    ${
      controls.length > 0
        ? grid(
            ['Control', 'Lot', 'Instrument', 'Measured', 'Verdict'],
            groups(controls, ({ sampleId }) => sampleId).map(([, tests]) => controlRow(tests)),
          )
        : html`<p>No control was run on these instruments on these days.</p>`
    }
    <h2>Samples</h2>
    ${testTable(samples, isMixed)}`;
  const head = `Batch report · ${days}${simulated > 0 ? ' · Simulated' : ''}`;
  return toDocument(`Batch report ${fileStamp(first).slice(0, 10)}`, printing, [article(head, content)]);
}
