import { REPORT_MARKS } from '../../../src-shared/report-marks.ts';
import { html } from 'hono/html';
import type { ReportDocument } from '../../../src-shared/api/records.ts';
import { RESEARCH_USE_NOTICE } from '../../../src-shared/research-use.ts';
import { formatDate, formatDateTime, formatProbability } from '../../../src-shared/format.ts';
import type { Technique } from '../../../src-shared/spectrum/spectrum.ts';
import { describeCorrection } from '../../../src-shared/standards/axis-correction.ts';
import { fileStamp } from '../local-time.ts';
import { conclusionOf, isWithdrawal, type ReportedSample, reportStatusOf } from '../reported-sample.ts';
import {
  article,
  bullets,
  facts,
  letterhead,
  mark,
  type Markup,
  type Printing,
  toDocument,
  typed,
  withZone,
} from './document.ts';
import { plot, type PlotLine, span } from './plot.ts';

/** What a result was made from. */
export interface Grounds {
  technique: Technique;
  replicates: PlotLine[];
  /** SHA-256 of the result, its model and the files that were used. */
  digests: (readonly [what: string, sha256: string])[];
}

export type PatientReport = ReportedSample & { grounds: Grounds | null };

function marksOf(report: ReportedSample): Markup[] {
  const { simulated, signature, earlier, overtakenBy, isBeingRepeated, doubts } = report;
  const { underCorrection, repeatOpen, inDoubt } = REPORT_MARKS;
  const marks: Markup[] = [];
  if (simulated)
    marks.push(mark('simulated', 'Simulated', 'This patient, these spectra and this result are simulated.'));
  if (!signature) marks.push(mark('warning', 'Not signed', 'Nobody has reviewed or released this. Do not act on it.'));
  if (overtakenBy === 'unsigned-change') marks.push(mark('warning', underCorrection.title, underCorrection.text));
  else if (overtakenBy) {
    const text = `The report signed on ${formatDateTime(overtakenBy.signedAt)} replaces this one. Do not act on it.`;
    marks.push(mark('warning', reportStatusOf(report), text));
  } else if (isBeingRepeated) marks.push(mark('amended', repeatOpen.title, repeatOpen.text));
  if (doubts.length > 0) marks.push(mark('warning', inDoubt.title, doubts.join(' ')));
  if (earlier && signature) {
    const { signedAt, patient } = earlier.signature;
    const otherId = patient === report.patient ? '' : ` under ID ${patient}`;
    const text = `This replaces the report signed on ${formatDateTime(signedAt)}${otherId}, which said: ${earlier.conclusion}.`;
    marks.push(mark('amended', isWithdrawal(signature) ? 'Withdrawn' : 'Amended report', text));
  }
  return marks;
}

function conclusion(report: ReportedSample): Markup {
  const { result, finding, signature } = report;
  const probabilities = Object.entries(result?.probabilities ?? {})
    .sort((a, b) => b[1] - a[1])
    .map(([label, probability]) => `${label} ${formatProbability(probability)}`);
  const commentIs =
    signature?.decision === 'rejected' ? 'Reason' : signature?.amendsId ? 'Reason for the amendment' : 'Comment';
  return html`<div class="conclusion">
    <strong>${typed(conclusionOf(report))}</strong>
    ${finding?.interpretation && html`<p>${typed(finding.interpretation)}</p>`}
    ${probabilities.length > 0 && html`<p>Model’s probabilities: ${typed(probabilities.join(', '))}</p>`}
    ${result && result.reasons.length > 0 && bullets(result.reasons)}
    ${signature?.comment && html`<p>${commentIs}: ${typed(signature.comment)}</p>`}
    ${signature?.controlOverride && html`<p>Released without passing controls: ${typed(signature.controlOverride)}</p>`}
    <p><small>${RESEARCH_USE_NOTICE}.</small></p>
  </div>`;
}

function spectra({ technique, replicates }: Grounds): Markup {
  const range = span(replicates.map(({ x }) => x));
  const axes =
    technique === 'ftir'
      ? { xLabel: 'Wavenumber (cm⁻¹)', yLabel: 'Absorbance', xDomain: range.reverse() }
      : { xLabel: 'Raman shift (cm⁻¹)', yLabel: 'Counts' };
  return html`<h2>Spectra</h2>
    ${plot({ width: 680, height: 190, ...axes, lines: replicates })}`;
}

function method({ result, instrument, grounds }: PatientReport): Markup | null {
  if (!result || !grounds) return null;
  return html`${grounds.replicates.length > 0 && spectra(grounds)}
    <h2>Method</h2>
    ${facts([
      ['Instrument', `${instrument} (${grounds.technique === 'ftir' ? 'FTIR' : 'Raman'})`],
      ['Replicates', `${result.replicatesPassed} of ${result.replicatesWanted} passed`],
      ['Instrument check', result.axisCorrection ? describeCorrection(result.axisCorrection) : ''],
      ['Model', result.model ? `Version ${result.model.version}` : ''],
      ['Result', `Version ${result.version}, Amide ${result.software}`],
    ])}
    <p class="digest">${grounds.digests.map(([what, sha256]) => html`${sha256} ${what}<br />`)}</p>`;
}

function page(report: PatientReport): Markup {
  const { patient, patientName, birthDate, signature, simulated } = report;
  const identity = [patient, patientName, report.sample, reportStatusOf(report), simulated && 'Simulated'];
  return article(
    html`${identity.flatMap((part, place) => (part ? [place > 0 && ' · ', typed(part)] : []))}`,
    html`${letterhead('Screening report', report.test.name, report.lab)} ${marksOf(report)}
      <h2>Patient and specimen</h2>
      ${facts([
        ['Patient ID', patient],
        ['Name', patientName],
        ['Date of birth', birthDate && formatDate(`${birthDate}T12:00`)],
        ['Second identifier', report.secondId],
        ['Specimen ID', report.sample ?? ''],
        ['Specimen', report.specimen],
        ['Measured', formatDateTime(report.measuredAt)],
        ['Reported', signature ? formatDateTime(signature.signedAt) : ''],
      ])}
      <h2>Result</h2>
      ${conclusion(report)} ${method(report)}
      <h2>Signature</h2>
      ${
        signature
          ? html`<p>
              <strong>${signature.meaning}</strong> by
              <strong>${typed(signature.signer)}</strong> (${typed(signature.username)}),
              ${withZone(signature.signedAt)}.<br /><small>Signed electronically: signature ${signature.id}.</small>
            </p>`
          : html`<p>None.</p>`
      }`,
  );
}

/** Each sample starts on a page of its own. */
export function patientReports(reports: PatientReport[], printing: Printing): ReportDocument {
  const [first] = reports;
  const name =
    reports.length === 1
      ? `Report ${first.patient} ${fileStamp(first.measuredAt).slice(0, 10)} ${reportStatusOf(first).toLowerCase()}`
      : `Patient reports ${fileStamp(printing.at)}`;
  return toDocument(name, printing, reports.map(page));
}
