import { inWords, quoted } from '../../formats/refusals.ts';
import { findSpelling } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';

export const COLUMN_ROLES = ['predictor', 'subgroup', 'batch', 'unused'] as const;

/** What one of a cohort's further columns is for. */
export interface ColumnRole {
  name: string;
  role: (typeof COLUMN_ROLES)[number];
}

interface Row {
  extras: Record<string, string>;
}

/** As much of a cohort as its roles follow from. */
interface Columns {
  rows: Row[];
  roles?: ColumnRole[];
}

/** Words for where, when, on what and by whom a sample was taken or measured. */
const BATCH_WORDS = new Set(
  `date datum fecha day month year time timestamp acquired acquisition measured collected collection received
  site centre center hospital clinic ward location lab laboratory zentrum source origin cohort study
  instrument spectrometer device machine serial laser gerat axis calibration crystal
  operator technician analyst user bediener
  lot batch charge run plate slide substrate session order position well rack tray kit freezer storage sheet folder`.split(
    /\s+/,
  ),
);
/** "Time since onset" and "prothrombin time" describe the patient. */
const CLINICAL =
  /\b(age|since|onset|duration|symptoms?|prothrombin|clotting|bleeding|survival|tumou?r|birth|result|level|count)\b/;
const DATE = /^(\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}|\d{1,2}[- ]\p{L}{3,9}[- ]\d{2,4})\b/u;

function namesBatch(heading: string): boolean {
  const words = heading
    .replace(/[([].*[)\]]/, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .split(/[^a-z]+/);
  if (CLINICAL.test(words.join(' '))) return false;
  return words.some((word) => BATCH_WORDS.has(word.replace(/(id|no|nr|number|name)$/, '')) || word.endsWith('datum'));
}

export const cellOf = ({ extras }: Row, name: string): string =>
  Object.hasOwn(extras, name) ? extras[name].trim() : '';

export const withoutCells = (cells: Row['extras'], names: string[]): Row['extras'] =>
  Object.fromEntries(Object.entries(cells).filter(([name]) => !names.includes(name)));

function defaultRole(name: string, rows: Row[]): ColumnRole['role'] {
  const cells = rows.map((row) => cellOf(row, name)).filter(Boolean);
  return namesBatch(name) || cells.filter((cell) => DATE.test(cell)).length > cells.length / 2 ? 'batch' : 'unused';
}

/** Every further column, with the role that was chosen for it. Unasked, a column is only ever a batch or unused. */
export function rolesOf({ rows, roles = [] }: Columns): ColumnRole[] {
  const names = new Set([...rows.flatMap(({ extras }) => Object.keys(extras)), ...roles.map(({ name }) => name)]);
  return [...names].map((name) => roles.find((each) => each.name === name) ?? { name, role: defaultRole(name, rows) });
}

export const namesWithRole = (roles: ColumnRole[], role: ColumnRole['role']): string[] =>
  roles.filter((each) => each.role === role).map(({ name }) => name);

/** Roles for columns as someone typed their names. */
export function withRoles<Given extends Columns>(cohort: Given, chosen: ColumnRole[]): Given {
  const columns = rolesOf(cohort).map(({ name }) => name);
  const roles = chosen.map(({ name: typed, role }) => {
    const name = findSpelling(columns, typed);
    if (name !== undefined) return { name, role };
    const has = columns.length > 0 ? `It has ${inWords(columns.map(quoted), 'and')}.` : 'It has no further columns.';
    throw new Refusal(`The cohort has no column ${quoted(typed)} to use as a ${role}. ${has}`);
  });
  const twice = roles.find((one) => roles.some(({ name, role }) => name === one.name && role !== one.role));
  if (twice) throw new Refusal(`The column ${quoted(twice.name)} can have only one role.`);
  return { ...cohort, roles };
}
