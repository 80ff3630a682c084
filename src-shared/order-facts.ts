export type Priority = 'routine' | 'urgent' | 'stat';

/** HL7's table 0001. */
export const SEX_NAMES = {
  F: 'Female',
  M: 'Male',
  O: 'Other',
  U: 'Unknown',
  A: 'Ambiguous',
  N: 'Not applicable',
} as const;

export type Sex = keyof typeof SEX_NAMES;

export interface PersonName {
  family: string;
  given: string;
  middle: string;
  suffix: string;
  prefix: string;
}

export const NO_NAME: PersonName = { family: '', given: '', middle: '', suffix: '', prefix: '' };

export const nameInWords = ({ given, middle, family, suffix }: PersonName): string =>
  [given, middle, family, suffix].filter(Boolean).join(' ');

/** What an order says beyond whose it is. Whatever it does not say is empty or null. */
export interface OrderFacts {
  /** The placer's order number. */
  number: string;
  /** Who gave it out: the other components of ORC-2, which are namespace, universal ID and that ID's type. */
  namespace: string[];
  /** The laboratory system's own number, often its accession number: the components of OBR-3. */
  filler: string[];
  /** The test, as the order names it. */
  service: { code: string; text: string; system: string };
  /** The patient's ID as the order gave it, which a merge of records does not change. `authority` has PID-3.4's parts. */
  patientId: { id: string; authority: string[]; type: string };
  /** Null where the name came as one text. */
  personName: PersonName | null;
  /** YYYY or YYYY-MM, where the order gives no more of the date of birth. */
  birthPeriod: string;
  sex: Sex | '';
  /** One that came as one text is all in `family`. */
  requester: (PersonName & { id: string }) | null;
  /** ISO 8601: a day, or a time with or without its offset. */
  collectedAt: string;
  priority: Priority | '';
  /** MSH-3 and MSH-4. */
  sender: { application: string; facility: string };
}

export const NO_FACTS: OrderFacts = {
  number: '',
  namespace: [],
  filler: [],
  service: { code: '', text: '', system: '' },
  patientId: { id: '', authority: [], type: '' },
  personName: null,
  birthPeriod: '',
  sex: '',
  requester: null,
  collectedAt: '',
  priority: '',
  sender: { application: '', facility: '' },
};

/** The order that a test answers. */
export type TestOrder = OrderFacts & {
  tube: string | null;
  /** Its code asks for other assays too. */
  isPanel: boolean;
};

const wordsOf = (name: string): string =>
  name
    .normalize('NFC')
    .toUpperCase()
    .split(/[\s,.]+/)
    .filter(Boolean)
    .sort()
    .join(' ');

/** "LEE, Ann" is Ann Lee, with or without the middle name that an order gives. No other spelling is. */
export function isSameName(recorded: string, name: string, parts: PersonName | null): boolean {
  const spellings = [name, ...(parts ? [`${parts.given} ${parts.family}`] : [])];
  return spellings.some((spelling) => wordsOf(spelling) === wordsOf(recorded));
}
