import { withoutCells } from '../../learn/variables/roles.ts';
import { inWords, quoted } from '../refusals.ts';
import { chosenUse } from './column-roles.ts';
import { headingKey, heads } from './headings.ts';
import type { Import } from './preview.ts';

const CONTACT =
  /^(patients?|subject|participant|donor|home|mobile)?(name|nombre|nome?|prenom|apellidos?|cognome|initials|(street|email)?address|adresse|street|(post(al)?|zip)(id)?|(tele)?phone(id)?|tel|mobile(id)?|e?mail|ssn|(socialsecurity|insurance|passport|national|personal)id|nextofkin)$/;

export const identifiesPerson = (heading: string): boolean =>
  heads(heading, 'patient', 'name', 'givenName', 'familyName', 'secondId', 'dateOfBirth') ||
  CONTACT.test(headingKey(heading));

/** Names and the like are not kept as details, unless the user has chosen to. The preview says so. */
export function withoutPersonalColumns<Row extends { extras: Record<string, string> }>(
  rows: Row[],
  { choices, preview }: Import,
): Row[] {
  const columns = preview.tables
    .flatMap((table) => table.columns)
    .filter(({ heading, use }) => use === 'detail' && !chosenUse(choices, heading) && identifiesPerson(heading));
  if (columns.length === 0) return rows;
  for (const column of columns) column.use = 'unused';
  const headings = [...new Set(columns.map(({ heading }) => heading))];
  preview.notes.push(`Not kept, so that nobody can be identified by it: ${inWords(headings.map(quoted), 'and')}.`);
  return rows.map((row) => ({ ...row, extras: withoutCells(row.extras, headings) }));
}
