import { Refusal } from '../../refusal.ts';
import { quoted } from '../refusals.ts';

/** The headings that each kind of column goes by. Where a sheet has several, the earliest here wins. */
const HEADINGS = {
  patient: ['patient', 'subject', 'participant', 'donor', 'person', 'id', 'mrn', 'hospital'],
  sample: ['sample', 'specimen', 'samplename', 'accession', 'barcode', 'visit'],
  file: ['file', 'filename', 'path', 'filepath', 'spectrum'],
  replicate: ['replicate', 'rep'],
  label: [
    'label',
    'diagnosis',
    'referencediagnosis',
    'class',
    'classlabel',
    'group',
    'condition',
    'category',
    'outcome',
    'status',
    'result',
  ],
  name: ['name', 'patientname', 'fullname'],
  givenName: ['firstname', 'givenname', 'forename'],
  familyName: ['lastname', 'familyname', 'surname'],
  secondId: ['secondidentifier', 'second', 'secondary', 'identifier2', 'id2', 'mrn', 'nhs', 'hospital', 'other'],
  dateOfBirth: ['dateofbirth', 'dob', 'birthdate', 'birthday', 'born'],
};

export type Role = keyof typeof HEADINGS;
export type Columns = Partial<Record<Role, number>>;

/** "Patient ID", "patient_no" and "PATIENT" are one heading, and a remark in brackets is no part of it. */
function headingKey(heading: string): string {
  const words = heading
    .slice(0, 80)
    .toLowerCase()
    .replace(/\(.*\)/, '');
  return words.replace(/[^a-z\d]/g, '').replace(/(?<=[a-z]{3})(id|no|nr|number|code)$/, '');
}

const KNOWN = new Set(Object.values(HEADINGS).flat());

export const isKnownHeading = (heading: string): boolean => KNOWN.has(headingKey(heading));

/** Gives each role at most one column, and each column at most one role. */
export function findColumns(headings: string[], roles: Role[]): Columns {
  const keys = headings.map(headingKey);
  const columns: Columns = {};
  for (const role of roles) {
    const key = HEADINGS[role].find((candidate) => keys.includes(candidate));
    if (key === undefined) continue;
    const [first, last] = [keys.indexOf(key), keys.lastIndexOf(key)];
    if (first !== last) {
      throw new Refusal(
        `Both ${quoted(headings[first])} and ${quoted(headings[last])} could be the ${role} column. Rename one.`,
      );
    }
    columns[role] = first;
    keys[first] = '';
  }
  return columns;
}
