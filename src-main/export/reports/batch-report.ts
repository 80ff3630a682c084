import { extent, rollups } from 'd3-array';
import { html } from 'hono/html';
import type { Lab } from '../../../src-shared/api/lab.ts';
import type { ControlRun } from '../../../src-shared/api/quality.ts';
import type { ReportDocument, Verification } from '../../../src-shared/api/records.ts';
import {
  asSentences,
  formatCount,
  formatDate,
  formatDateTime,
  formatPercent,
  formatProbability,
} from '../../../src-shared/format.ts';
import { fileStamp } from '../local-time.ts';
import { callProbability, conclusionOf, type ReportedSample, reportStatusOf } from '../reported-sample.ts';
import { article, facts, grid, letterhead, mark, type Markup, type Printing, toDocument, typed } from './document.ts';

export type ReportedControl = ControlRun & { instrument: string };

export interface Batch {
  lab: Lab;
  samples: ReportedSample[];
  /** The runs of the same instruments and days. */
  controls: ReportedControl[];
  lastEntry: Verification['lastEntry'];
}

const VERDICTS = { passed: 'Passed', warning: 'Passed with a warning', failed: 'Failed', unjudged: 'Not judged' };

const distinct = (texts: string[]): string => [...new Set(texts)].join(', ');
const whole = (text: string): Markup => html`<span class="whole">${text}</span>`;
const below = (texts: (string | null | false | undefined)[]): Markup[] =>
  texts.flatMap((text) => (text ? [html`<small>${typed(text)}</small>`] : []));

function tally(heading: string, samples: ReportedSample[], kindOf: (sample: ReportedSample) => string): Markup {
  const counts = rollups(samples, ({ length }) => length, kindOf).sort((a, b) => b[1] - a[1]);
  const rows = counts.map(([kind, count]) => [typed(kind), count, whole(formatPercent(count / samples.length))]);
  return html`<div>${grid([heading, 'Samples', 'Share'], rows)}</div>`;
}

function sampleRow(report: ReportedSample): Markup[] {
  const { result, signature } = report;
  const probability = callProbability(result);
  const override = signature?.controlOverride && `Controls overridden: ${signature.controlOverride}`;
  return [
    html`<strong>${typed(report.patient)}</strong
      >${below([report.patientName, report.sample && `Specimen ${report.sample}`, report.simulated && 'Simulated'])}`,
    whole(formatDateTime(report.measuredAt)),
    html`${typed(conclusionOf(report))}${below([asSentences(result?.reasons ?? []), signature?.comment, override, ...report.doubts.map((doubt) => `In doubt: ${doubt}`)])}`,
    whole(probability === null ? '–' : formatProbability(probability)),
    html`${whole(reportStatusOf(report))}<small class="whole">${signature?.meaning}</small>`,
    signature
      ? html`${typed(signature.signer)}<small class="whole">${formatDateTime(signature.signedAt)}</small>`
      : html`–`,
  ];
}

function controlRow({ code, lot, instrument, time, verdict, cause, action }: ReportedControl): Markup[] {
  const remarks = below([cause, action && `${action.actor}: ${action.action}`]);
  return [
    typed(code),
    typed(lot || '–'),
    typed(instrument),
    whole(formatDateTime(time)),
    html`${VERDICTS[verdict]}${remarks}`,
  ];
}

export function batchReport({ lab, samples, controls, lastEntry }: Batch, printing: Printing): ReportDocument {
  const [first = 0, last = 0] = extent(samples, ({ measuredAt }) => measuredAt);
  const days = [...new Set([first, last].map(formatDate))].join(' to ');
  const simulated = samples.filter((sample) => sample.simulated).length;
  const unsigned = samples.filter(({ signature, overtakenBy }) => !signature || overtakenBy).length;
  const share = (count: number): string => `${count} of ${formatCount(samples.length, 'sample')}`;
  const content = html`${letterhead('Batch report', days, lab)}
    ${simulated > 0 && mark('simulated', 'Simulated', `Simulated patients, spectra and results: ${share(simulated)}.`)}
    ${unsigned > 0 && mark('warning', 'Not all signed', `Awaiting a signature, and not to be acted on: ${share(unsigned)}.`)}
    <h2>Summary</h2>
    ${facts([
      ['Test', distinct(samples.map(({ test }) => test.name))],
      ['Specimen', distinct(samples.map(({ specimen }) => specimen))],
      ['Instrument', distinct(samples.map(({ instrument }) => instrument))],
      ['Model', distinct(samples.flatMap(({ result }) => (result?.model ? [`Version ${result.model.version}`] : [])))],
    ])}
    ${lastEntry && html`<p class="digest">The audit trail ends with entry ${lastEntry.id}, hash ${lastEntry.hash}</p>`}
    <h2>Outcomes</h2>
    <div class="side-by-side">${tally('Result', samples, conclusionOf)}${tally('Report', samples, reportStatusOf)}</div>
    <h2>Controls</h2>
    ${
      controls.length > 0
        ? grid(['Control', 'Lot', 'Instrument', 'Measured', 'Verdict'], controls.map(controlRow))
        : html`<p>No control was run on these instruments on these days.</p>`
    }
    <h2>Samples</h2>
    ${grid(['Patient', 'Measured', 'Result', 'Probability', 'Report', 'Signed by'], samples.map(sampleRow))}`;
  const head = `Batch report · ${days}${simulated > 0 ? ' · Simulated' : ''}`;
  return toDocument(`Batch report ${fileStamp(first).slice(0, 10)}`, printing, [article(head, content)]);
}
