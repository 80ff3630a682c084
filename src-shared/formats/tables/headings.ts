export const ROLES = [
  'patient',
  'label',
  'sample',
  'file',
  'replicate',
  'name',
  'givenName',
  'familyName',
  'secondId',
  'dateOfBirth',
  'orderNumber',
  'test',
  'priority',
  'sex',
  'requester',
  'collected',
  'orderStatus',
  'wavenumber',
  'value',
] as const;

export type Role = (typeof ROLES)[number];

export const ROLE_NAMES: Record<Role, string> = {
  patient: 'patient ID',
  label: 'label',
  sample: 'sample ID',
  file: 'file name',
  replicate: 'replicate',
  name: 'name',
  givenName: 'first name',
  familyName: 'surname',
  secondId: 'second ID',
  dateOfBirth: 'date of birth',
  orderNumber: 'order number',
  test: 'test code',
  priority: 'priority',
  sex: 'sex',
  requester: 'requester',
  collected: 'collection time',
  orderStatus: 'order status',
  wavenumber: 'wavenumber',
  value: 'value',
};

/** How surely a column plays a role, from 0 for a heading that says so. Neighbouring ranks are too close to call. */
export type Rank = number;

const ranks = (byRank: Record<Rank, string>): [Rank, RegExp][] =>
  Object.entries(byRank).map(([rank, words]) => [Number(rank), new RegExp(`^(${words})$`)]);

/** The headings that each role goes by, as `headingKey` writes them. */
const HEADINGS: Record<Role, [Rank, RegExp][]> = {
  patient: ranks({
    0: '(patient(s|en|e)?|pa[cz]iente|subjects?|participant|donor|person|individual|volunteer|proband)(id)?|pat|p(at|t)?id',
    2: 'id|mrn(id)?|(hospital|study|case|record|medicalrecord)id|(animal|mouse|rat)(id)?',
  }),
  label: ranks({
    0: '(labels?|(reference)?diagnos(is|e|tic|tico|i))(id)?',
    1: '(final|confirmed|true)diagnosis|groundtruth',
    2: '(class(es|e|label|name)?|klasse|clase)(id)?',
    3: '(groups?|gruppe|grupo|groupe|condition|category|outcome|status|result|disease|finding|histology|pathology|cancer|pcr|target|y)(id)?',
    4: '(sample)?type|.+(diagnosis|label|class|group|condition|category|outcome|status|state|result)',
  }),
  sample: ranks({
    0: '(samples?|specimen|tube|vial|accession|barcode|muestra|amostra|echantillon)(id|name|barcode)?|(lab|proben?)id',
    2: 'visit(id)?|timepoint',
  }),
  file: ranks({ 0: 'file(s|id|names?|path)?|path', 2: 'spectrum(id|name)?' }),
  replicate: ranks({ 0: '(replicates?|replica|replikat|repetition|rep)(id)?' }),
  name: ranks({ 0: '(patient|full)?name', 4: 'patient' }),
  givenName: ranks({ 0: '(first|given|fore|vor)names?' }),
  familyName: ranks({ 0: '(last|family|sur|nach)name' }),
  secondId: ranks({
    0: '(second|secondary)(id)?|(id|identifier)2',
    2: '(mrn|nhs|other)(id)?|(hospital|medicalrecord)id',
  }),
  dateOfBirth: ranks({ 0: 'dateofbirth|dob|birthdate|birthday|born|geburtsdatum' }),
  orderNumber: ranks({
    0: 'placer(order)?(id)?',
    2: 'orderid',
    4: '(request|requisition|auftrags?)id',
    6: 'order|requisition',
  }),
  test: ranks({
    0: '(test|assay|service|analysis)id',
    2: '(ordered|requested)?(tests?|assays?)(ordered|requested)?',
    4: 'testname|analysis|panel',
  }),
  priority: ranks({ 0: 'priority', 2: 'urgency|urgent|stat' }),
  sex: ranks({ 0: 'sex|geschlecht', 2: 'gender' }),
  requester: ranks({
    0: 'request[eo]r|(requested|ordered)by|(ordering|requesting|referring)(provider|physician|doctor|clinician)',
    2: 'physician|doctor|clinician|provider',
  }),
  collected: ranks({
    0: 'collected(at|on)?|collection(date)?time|drawn(at)?',
    2: '(collection|draw|sampling)date|datecollected',
  }),
  orderStatus: ranks({ 0: 'order(status|control)', 2: 'action', 4: 'status' }),
  wavenumber: ranks({
    0: '(wavenumbers?|wavelengths?|(raman)?shifts?|wn|wellenzahl)(cm1|1cm)?|cm1?|1cm',
    2: 'x|xaxis|axis|variable|frequency',
    4: 'name|key',
  }),
  value: ranks({
    0: 'absorbances?|(raman)?intensity|transmittance|reflectance|counts|abs|spc',
    2: 'values?|signal|y|t',
  }),
};

/** "Patient ID", "patient_no" and "PATIENT NUMBER" are one heading, and a remark in brackets is no part of it. */
export function headingKey(heading: string): string {
  return heading
    .slice(0, 80)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[([].*[)\]]/, '')
    .replace(/[^a-z\d#]/g, '')
    .replace(/(?<=[a-z]{2})(?<!wave)(identifier|ids|no|nr|num|number|code|#)$/, 'id')
    .replaceAll('#', '');
}

export function headingRank(heading: string, role: Role): Rank | undefined {
  const key = headingKey(heading);
  return HEADINGS[role].find(([, words]) => words.test(key))?.[0];
}

/** From this rank on, a heading only hints at its role. */
export const HINT: Rank = 4;

export const heads = (heading: string, ...roles: Role[]): boolean =>
  roles.some((role) => (headingRank(heading, role) ?? HINT) < HINT);

/** A heading that says whose a spectrum is, or what was found. Not "y", which also heads a spectrum's values. */
export const describesSpectrum = (heading: string): boolean =>
  heads(heading, 'patient', 'label', 'sample', 'file', 'replicate') && !heads(heading, 'value');

const SUMMARY =
  /^(grand |sub-?)?(totals?|sum|count|mean|average|median|sd|std|stdev)(\s*:.*|\s+\d+( \p{L}+)?| spectrum)?$/iu;

/** What people write beside a row that they have calculated from the others. */
export const namesSummary = (text: string): boolean => SUMMARY.test(text);
