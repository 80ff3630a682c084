import { type FlaggedAmount, type ReferenceRange, reportedAmount } from '../../src-shared/amounts.ts';
import type { OutboxSettings } from '../../src-shared/api/records.ts';
import { RESEARCH_USE_NOTICE } from '../../src-shared/research-use.ts';
import type { Signature } from '../../src-shared/api/signatures.ts';
import { conditionInWords } from '../../src-shared/specimen-condition.ts';
import { localTime } from './local-time.ts';
import { conclusionOf, isWithdrawal, notesOnAmount, notesOnValues, type ReportedSample } from './reported-sample.ts';

export interface Envelope extends Omit<OutboxSettings, 'folder'> {
  /** Unique to this message. */
  controlId: string;
  /** The same in every message about one test under one patient ID, which is how a receiver matches a correction. */
  orderNumber: string;
  /** The same for all of a sample's tests. It stands in for a tube's ID, so that a receiver sees one specimen. */
  specimenNumber: string;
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

/** Spelt as UCUM spells them. Any other unit is sent as the laboratory's own. */
const UCUM_UNIT = /^([munpk]?(g|mol|eq|U|kat)\/([dmu]?L|k?g|mol)|%)$/;

function unitField(unit: string): Field {
  const code = unit.replace(/[µμ]/g, 'u').replace(/(\/[dmu]?)l$/, '$1L');
  return unit && (UCUM_UNIT.test(code) ? [code, unit, 'UCUM'] : [unit, unit, 'L']);
}

function rangeField({ low, high }: ReferenceRange): Field {
  if (low === null) return high === null ? '' : `<${high}`;
  return high === null ? `>${low}` : `${low}-${high}`;
}

/** From HL7's table 0078, where `<` and `>` say no more than that a value is off the scale. */
const ABNORMAL_FLAGS = { low: 'L', high: 'H', within: 'N', undecided: null };

function amountFields(amount: FlaggedAmount): Record<number, Field> {
  const { comparator, value } = reportedAmount(amount);
  const number = value.toFixed(amount.decimals);
  return {
    2: comparator ? 'SN' : 'NM',
    5: comparator ? [comparator, number] : number,
    6: unitField(amount.unit),
    7: rangeField(amount.referenceRange),
    8: (amount.flag && ABNORMAL_FLAGS[amount.flag]) ?? comparator ?? '',
  };
}

/** OBX's fields for an answer; null where the test gave none. */
function answerFields({ finding, result }: ReportedSample): Record<number, Field> | null {
  if (result?.amount) return amountFields(result.amount);
  if (finding)
    return { 2: 'CWE', 5: [finding.code, finding.wording, finding.codeSystem], 8: finding.abnormal ? 'A' : '' };
  return result?.status === 'indeterminate' ? { 2: 'CWE', 5: INCONCLUSIVE } : null;
}

function notesOf({ finding, result, earlier, patient, condition }: ReportedSample, signature: Signature): string[] {
  const otherId = earlier && earlier.signature.patient !== patient ? ` under ID ${earlier.signature.patient}` : '';
  return [
    earlier && `${signature.meaning}. Previously reported${otherId} as: ${earlier.conclusion}.`,
    finding?.interpretation,
    conditionInWords(condition) && `Specimen condition: ${conditionInWords(condition)}`,
    ...notesOnAmount(result),
    ...notesOnValues(result),
    ...(result?.reasons ?? []),
    signature.comment,
    signature.controlOverride && `Released without passing controls: ${signature.controlOverride}`,
    `${RESEARCH_USE_NOTICE}.`,
  ].filter((note): note is string => Boolean(note));
}

/** One signature as an HL7 v2.5.1 ORU^R01 message. */
export function resultMessage(report: ReportedSample, signature: Signature, envelope: Envelope): string {
  const { lab, test } = report;
  const answer = answerFields(report);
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
      3: service,
      ...(answer ?? { 2: 'CWE', 5: ['', conclusionOf(report)] }),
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
      2: report.sample ?? envelope.specimenNumber,
      4: ['', report.specimen],
      21: signature.decision === 'rejected' && signature.patient === report.patient ? ['', signature.comment] : '',
    }),
  ].join('');
}
