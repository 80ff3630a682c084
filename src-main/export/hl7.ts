import { type FlaggedAmount, type ReferenceRange, reportedAmount } from '../../src-shared/amounts.ts';
import type { OutboxSettings } from '../../src-shared/api/messages.ts';
import { type Signature, TEST_CANCELLED } from '../../src-shared/api/signatures.ts';
import { type Field, hl7Time, segment } from '../../src-shared/hl7/write-segment.ts';
import type { PersonName, Priority } from '../../src-shared/order-facts.ts';
import { RESEARCH_USE_NOTICE } from '../../src-shared/research-use.ts';
import { CONDITIONS, NO_CONDITION } from '../../src-shared/specimen-condition.ts';
import { fits, shortened } from './hl7-lengths.ts';
import { coded, type References } from './hl7-references.ts';
import { localTime } from './local-time.ts';
import {
  conclusionOf,
  conditionNote,
  isWithdrawal,
  notesOnAmount,
  notesOnValues,
  type ReportedSample,
} from './reported-sample.ts';

export interface Envelope extends OutboxSettings {
  /** Unique to this message. */
  controlId: string;
  references: References;
  /** The same for all of a sample's tests. It stands in for a tube's ID, so that a receiver sees one specimen. */
  specimenNumber: string;
  /** The receiver then has nothing to correct. */
  beginsOrder: boolean;
}

const INCONCLUSIVE = ['419984006', 'Inconclusive', 'SCT'];
/** From HL7's table 0485. */
const PRIORITY_CODES: Record<Priority, string> = { routine: 'R', urgent: 'A', stat: 'S' };
const MOST_EQUIPMENT_CHARACTERS = 22;

const timestamp = (time: number): string => hl7Time(localTime(time));

const nameParts = ({ family, given, middle, suffix, prefix }: PersonName): string[] => [
  family,
  given,
  middle,
  suffix,
  prefix,
];

/** Spelt as UCUM spells them. Any other unit is sent as the laboratory's own. */
const UCUM_UNIT = /^([munpk]?(g|mol|eq|U|kat)\/([dmu]?L|k?g|mol)|%)$/;

function unitField(unit: string): Field {
  const code = unit.replace(/[µμ]/g, 'u').replace(/(\/[dmu]?)l$/, '$1L');
  return unit && (UCUM_UNIT.test(code) ? [code, unit, 'UCUM'] : [fits(unit, 20) ? unit : '', unit, 'L']);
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
    return { 2: 'CWE', 5: coded(finding.code, finding.wording, finding.codeSystem), 8: finding.abnormal ? 'A' : '' };
  return result?.status === 'indeterminate' ? { 2: 'CWE', 5: INCONCLUSIVE } : null;
}

function notesOf(report: ReportedSample, signature: Signature): string[] {
  const { finding, result, earlier, patient, instrument } = report;
  const otherId = earlier && earlier.signature.patient !== patient ? ` under ID ${earlier.signature.patient}` : '';
  return [
    earlier && `${signature.meaning}. Previously reported${otherId} as: ${earlier.conclusion}.`,
    finding && !fits(finding.wording, 199) && finding.wording,
    finding?.interpretation,
    conditionNote(report),
    ...notesOnAmount(result),
    ...notesOnValues(result),
    ...(result?.reasons ?? []),
    signature.comment,
    signature.controlOverride && `Released without passing controls: ${signature.controlOverride}`,
    !fits(instrument, MOST_EQUIPMENT_CHARACTERS) && `Instrument: ${instrument}`,
    `${RESEARCH_USE_NOTICE}.`,
  ].filter((note): note is string => Boolean(note));
}

function header({ order }: ReportedSample, signed: string, envelope: Envelope): string {
  const isEnhanced = envelope.route === 'mllp' && envelope.acknowledgement === 'enhanced';
  return segment('MSH', {
    3: 'Amide',
    4: envelope.sendingFacility,
    5: envelope.receivingApplication || (order?.sender.application ?? ''),
    6: envelope.receivingFacility || (order?.sender.facility ?? ''),
    7: signed,
    9: ['ORU', 'R01', 'ORU_R01'],
    10: envelope.controlId,
    11: 'P',
    12: '2.5.1',
    15: isEnhanced ? 'AL' : '',
    16: isEnhanced ? 'NE' : '',
    18: 'UNICODE UTF-8',
  });
}

function patientSegment(
  { order, patientName, secondId, birthDate }: ReportedSample,
  { patientId }: References,
): string {
  return segment('PID', {
    1: '1',
    3: patientId,
    4: secondId,
    // A name that came as one text is not split by guessing. The type U says that there is none.
    5: order?.personName ? nameParts(order.personName) : patientName || ['', '', '', '', '', '', 'U'],
    7: hl7Time(birthDate || (order?.birthPeriod ?? '')),
    8: order?.sex ?? '',
  });
}

function specimenSegment(report: ReportedSample, signature: Signature, tube: string): string {
  const { kinds, note } = report.condition ?? NO_CONDITION;
  const conditions = kinds
    .map((kind) => CONDITIONS[kind])
    .map(({ code, words, codeSystem }) => [code, words, codeSystem]);
  // Beside a result that is withdrawn, or a test that is cancelled, the tube's other results may stand.
  const isRejected = signature.kind === 'rejection' && signature.meaning !== TEST_CANCELLED;
  return segment('SPM', {
    1: '1',
    2: tube,
    4: coded('', report.specimen, ''),
    17: hl7Time(report.order?.collectedAt ?? ''),
    21: isRejected ? coded('', signature.comment, '') : '',
    24: { each: note ? [...conditions, coded('', note, '')] : conditions },
  });
}

/** One signature as an HL7 v2.5.1 ORU^R01 message. */
export function resultMessage(report: ReportedSample, signature: Signature, envelope: Envelope): string {
  const { lab, order, instrument } = report;
  const { placer, filler, ordered, observed } = envelope.references;
  const answer = answerFields(report);
  const isRejection = signature.decision === 'rejected' && !isWithdrawal(signature);
  const status = envelope.beginsOrder || isRejection ? (answer ? 'F' : 'X') : 'C';
  const [measured, signed] = [timestamp(report.measuredAt), timestamp(signature.signedAt)];
  // For a specimen, the standard's time of observation is that of its collection.
  const observedAt = order?.collectedAt ? hl7Time(order.collectedAt) : measured;
  const requester = order?.requester ? [order.requester.id, ...nameParts(order.requester)] : '';
  const tube = order?.tube ?? report.sample;
  return [
    header(report, signed, envelope),
    patientSegment(report, envelope.references),
    segment('ORC', { 1: 'RE', 2: placer, 3: filler, 9: signed, 12: requester }),
    segment('OBR', {
      1: '1',
      2: placer,
      3: filler,
      4: ordered,
      7: observedAt,
      16: requester,
      18: tube && fits(tube, 60) ? tube : '',
      22: signed,
      25: status,
    }),
    order?.priority ? segment('TQ1', { 1: '1', 9: [PRIORITY_CODES[order.priority], '', 'HL70485'] }) : '',
    segment('OBX', {
      1: '1',
      3: observed,
      ...(answer ?? { 2: 'CWE', 5: ['', conclusionOf(report)] }),
      11: status === 'C' && isWithdrawal(signature) ? 'W' : status,
      14: observedAt,
      16: [fits(signature.username, 15) ? signature.username : '', shortened(signature.signer, 50)],
      18: fits(instrument, MOST_EQUIPMENT_CHARACTERS) ? instrument : '',
      19: measured,
      23: shortened(lab.name, 50),
      24: shortened(lab.address, 120),
    }),
    ...notesOf(report, signature).map((note, place) => segment('NTE', { 1: `${place + 1}`, 2: 'L', 3: note })),
    specimenSegment(report, signature, tube ?? envelope.specimenNumber),
  ].join('');
}
