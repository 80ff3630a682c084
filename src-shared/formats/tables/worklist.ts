import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { birthDateReader } from './birth-dates.ts';
import { hasPatient, readSheet, type SheetKind } from './sheet.ts';

export interface WorklistEntry {
  patient: string;
  sample: string | null;
  name: string | null;
  secondId: string | null;
  /** YYYY-MM-DD. */
  dateOfBirth: string | null;
  source: string;
}

const WORKLIST: SheetKind = {
  roles: ['patient', 'sample', 'name', 'givenName', 'familyName', 'secondId', 'dateOfBirth'],
  fits: hasPatient,
  needs: 'A worklist needs a first row of headings, one of which is "patient".',
};

const DETAILS = [
  ['name', 'name'],
  ['secondId', 'second identifier'],
  ['dateOfBirth', 'date of birth'],
] as const;

/** One ID for two people, or one sample for two patients, is the mistake that a worklist exists to prevent. */
function checkAgreement(entries: WorklistEntry[]): void {
  const seen = new Map<string, { value: string; source: string }>();
  const agree = (key: string, value: string, source: string, problem: string): void => {
    const earlier = seen.get(key) ?? { value, source };
    if (identifierKey(earlier.value) !== identifierKey(value))
      throw new Refusal(`${problem} in ${earlier.source} and another in ${source}.`);
    seen.set(key, earlier);
  };
  for (const entry of entries) {
    const { patient, sample, source } = entry;
    if (sample) agree(`sample ${identifierKey(sample)}`, patient, source, `Sample ${sample} has one patient`);
    for (const [field, words] of DETAILS) {
      const value = entry[field];
      if (value) agree(`${field} ${identifierKey(patient)}`, value, source, `Patient ${patient} has one ${words}`);
    }
  }
}

export async function readWorklist(bytes: Uint8Array): Promise<WorklistEntry[]> {
  const rows = await readSheet(bytes, WORKLIST);
  const readDate = birthDateReader(rows.flatMap(({ cell }) => cell('dateOfBirth') ?? []));
  const entries = rows.map(({ cell, required, source }) => {
    const born = cell('dateOfBirth');
    return {
      patient: required('patient'),
      sample: cell('sample'),
      name: cell('name') ?? ([cell('givenName'), cell('familyName')].filter(Boolean).join(' ') || null),
      secondId: cell('secondId'),
      dateOfBirth: born && readDate(born, source),
      source,
    };
  });
  checkAgreement(entries);
  return entries;
}
