import type { OutboxSettings } from '../../src-shared/api/records.ts';
import { RESEARCH_USE_NOTICE } from '../../src-shared/research-use.ts';
import type { Signature } from '../../src-shared/api/signatures.ts';
import { localTime } from './local-time.ts';
import { conclusionOf, isWithdrawal, type ReportedSample } from './reported-sample.ts';

export interface Envelope extends Omit<OutboxSettings, 'folder'> {
  /** Unique to this message. */
  controlId: string;
  /** The same in every message about one sample under one patient ID, which is how a receiver matches a correction. */
  orderNumber: string;
  /** The receiver then has nothing to correct. */
  beginsOrder: boolean;
}

/** A list holds the field's components. */
type Field = string | string[];

const DELIMITERS: Record<string, string> = { '|': 'F', '^': 'S', '~': 'R', '\\': 'E', '&': 'T' };
const INCONCLUSIVE = ['419984006', 'Inconclusive', 'SCT'];

const inHex = (text: string): string => `X${Buffer.from(text).toString('hex').toUpperCase()}`;

function escape(text: string): string {
  // Two quotes alone tell a receiver to erase the field.
  if (text === '""') return `\\${inHex(text)}\\`;
  return text.replace(/[|^~\\&\p{Cc}]/gu, (character) => `\\${DELIMITERS[character] ?? inHex(character)}\\`);
}

/** `fields` is keyed by each field's number in the standard. */
function segment(name: string, fields: Record<number, Field>): string {
  const cells = [name];
  for (const [number, field] of Object.entries(fields)) {
    cells[Number(number)] = [field].flat().map(escape).join('^').replace(/\^+$/, '');
  }
  // The first field of MSH is the separator itself, and the second lists the other delimiters.
  if (name === 'MSH') cells.splice(1, 2, '^~\\&');
  return `${cells.join('|').replace(/\|+$/, '')}\r`;
}

const timestamp = (time: number): string => localTime(time).replace(/-(?=.*T)|[T:]/g, '');

function notesOf({ finding, result, earlier, patient }: ReportedSample, signature: Signature): string[] {
  const otherId = earlier && earlier.signature.patient !== patient ? ` under ID ${earlier.signature.patient}` : '';
  return [
    earlier && `${signature.meaning}. Previously reported${otherId} as: ${earlier.conclusion}.`,
    finding?.interpretation,
    ...(result?.reasons ?? []),
    signature.comment,
    signature.controlOverride && `Released without passing controls: ${signature.controlOverride}`,
    `${RESEARCH_USE_NOTICE}.`,
  ].filter((note): note is string => Boolean(note));
}

/** One signature as an HL7 v2.5.1 ORU^R01 message. */
export function resultMessage(report: ReportedSample, signature: Signature, envelope: Envelope): string {
  const { lab, test, finding, result } = report;
  const answer = finding
    ? [finding.code, finding.wording, finding.codeSystem]
    : result?.status === 'indeterminate' && INCONCLUSIVE;
  const isRejection = signature.decision === 'rejected' && !isWithdrawal(signature);
  const status = envelope.beginsOrder || isRejection ? (answer ? 'F' : 'X') : 'C';
  const service = [test.code, test.name, test.codeSystem];
  const order = [envelope.orderNumber, 'AMIDE'];
  const [measured, signed] = [timestamp(report.measuredAt), timestamp(signature.signedAt)];
  return [
    segment('MSH', {
      3: 'Amide',
      4: envelope.sendingFacility,
      5: envelope.receivingApplication,
      6: envelope.receivingFacility,
      7: signed,
      9: ['ORU', 'R01', 'ORU_R01'],
      10: envelope.controlId,
      11: 'P',
      12: '2.5.1',
      18: 'UNICODE UTF-8',
    }),
    segment('PID', {
      1: '1',
      3: [report.patient, '', '', '', 'PI'],
      4: report.secondId,
      // The name is kept as one text, so it is not split by guessing. Its type U says that there is none.
      5: report.patientName || ['', '', '', '', '', '', 'U'],
      7: report.birthDate.replaceAll('-', ''),
    }),
    segment('ORC', { 1: 'RE', 3: order, 9: signed }),
    segment('OBR', { 1: '1', 3: order, 4: service, 7: measured, 22: signed, 25: status }),
    segment('OBX', {
      1: '1',
      2: 'CWE',
      3: service,
      5: answer || ['', conclusionOf(report)],
      8: finding?.abnormal ? 'A' : '',
      11: status === 'C' && isWithdrawal(signature) ? 'W' : status,
      14: measured,
      16: [signature.username, signature.signer],
      18: report.instrument,
      19: measured,
      23: lab.name,
      24: lab.address,
    }),
    ...notesOf(report, signature).map((note, place) => segment('NTE', { 1: `${place + 1}`, 2: 'L', 3: note })),
    segment('SPM', {
      1: '1',
      2: report.sample ?? envelope.orderNumber,
      4: ['', report.specimen],
      21: signature.decision === 'rejected' && signature.patient === report.patient ? ['', signature.comment] : '',
    }),
  ].join('');
}
