import type { TableChoices } from '../../../src-shared/api/tables.ts';
import { listed } from '../../../src-shared/formats/refusals.ts';
import { readDetails } from '../../../src-shared/formats/tables/details-sheet.ts';
import { type Previewed, previewed } from '../../../src-shared/formats/tables/preview.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { type Cohort, withExtras } from '../../../src-shared/learn/cohort.ts';
import { extraColumnsOf } from './cohort-shelf.ts';
import type { CohortView } from './requests.ts';

/** A cohort's further columns, and the names of them all. */
export type AddedColumns = Required<Pick<CohortView, 'extras'>> & { columns: string[] };

export const withDetailsSheet = (
  cohort: Cohort,
  { extras: earlier }: CohortView,
  bytes: Uint8Array,
  choices: TableChoices,
): Promise<Previewed<AddedColumns>> =>
  previewed(choices, async (pass) => {
    const sheet = await readDetails(bytes, pass);
    const columns = extraColumnsOf(withExtras(cohort, sheet));
    const patients = new Map(cohort.rows.map(({ patient }) => [identifierKey(patient), patient]));
    const unlisted = [...patients].flatMap(([key, patient]) => (sheet.has(key) ? [] : patient));
    const strangers = [...sheet.keys()].filter((key) => !patients.has(key));
    if (unlisted.length > 0) pass.preview.notes.push(`In the cohort, but not in the sheet: ${listed(unlisted)}.`);
    if (strangers.length > 0) pass.preview.notes.push(`In the sheet, but not in the cohort: ${listed(strangers)}.`);
    const extras = new Map(earlier);
    for (const [patient, cells] of sheet) extras.set(patient, { ...extras.get(patient), ...cells });
    return { extras: [...extras], columns };
  });
