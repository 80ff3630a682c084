import { sum } from 'd3-array';
import type { TableChoices } from '../../api/tables.ts';
import { asQuantityCohort } from '../../learn/reference-values.ts';
import { Refusal } from '../../refusal.ts';
import { checkFileSize, MAX_TABLE_BYTES } from '../limits.ts';
import { DEFAULT_PATTERN } from '../path-pattern.ts';
import { listed } from '../refusals.ts';
import { countEntries } from '../tables/counts.ts';
import { readSheets } from '../tables/import-list.ts';
import { LABEL_SHEET, type LabelRow, labelRows } from '../tables/label-sheet.ts';
import { chooseSheets } from '../tables/open-sheets.ts';
import { withoutPersonalColumns } from '../tables/personal-columns.ts';
import { type Import, OpenQuestion, type Previewed, previewed } from '../tables/preview.ts';
import { stacked } from '../tables/table.ts';
import { rowsByRole } from '../tables/table-rows.ts';
import type { LoadedCohort } from './cohort-rows.ts';
import { type CohortFile, type CohortSheet, findTables } from './find-tables.ts';
import { cohortFromTables } from './table-cohort.ts';

type Spectra = Omit<LoadedCohort, 'notes'>;

/** Loaded on demand: a table needs none of the instruments' readers. */
async function cohortFromInstrumentFiles(
  files: CohortFile[],
  sheet: LabelRow[] | null,
  pass: Import,
): Promise<Spectra> {
  const [{ labelsFromPaths }, { labelFiles }, { cohortFromScans }] = await Promise.all([
    import('./class-folders.ts'),
    import('./label-files.ts'),
    import('./labelled-scans.ts'),
  ]);
  const paths = files.map(({ path }) => path);
  const { labels, pattern } = sheet
    ? { labels: sheet, pattern: pass.choices.pattern ?? DEFAULT_PATTERN }
    : labelsFromPaths(paths, pass);
  pass.preview.pattern = pattern;
  return cohortFromScans(labelFiles(files, labels, pattern, pass.preview.notes), pass);
}

async function readCohort(files: CohortFile[], pass: Import): Promise<Spectra> {
  const { sheets, others } = await findTables(files, pass.choices);
  const isNeeded = ({ holds }: CohortSheet): boolean => holds === 'spectra' || holds === 'labels';
  // Where no heading names the quantity, any list of IDs is shown, for the user to choose its column.
  const showsAnyList = pass.choices.quantity !== undefined && !sheets.some(isNeeded);
  const used = chooseSheets(sheets, (sheet) => (showsAnyList ? sheet.holds === 'ids' : isNeeded(sheet)), pass);
  const [spectra, lists] = [true, false].map((wanted) => used.filter(({ holds }) => (holds === 'spectra') === wanted));
  const isOneOfSeveral = files.length > 1 || sheets.length > 1;
  const readLabels = (): LabelRow[] =>
    labelRows(rowsByRole(stacked(readSheets(lists, isOneOfSeveral, pass)), LABEL_SHEET, pass));
  if (spectra.length > 0) {
    if (others.length > 0) pass.preview.notes.push(`Files not used: ${listed(others.map(({ path }) => path))}.`);
    pass.preview.pattern = pass.choices.pattern ?? null;
    return cohortFromTables(readSheets(spectra, isOneOfSeveral, pass), lists.length > 0 ? readLabels : null, pass);
  }
  if (others.length > 0) return cohortFromInstrumentFiles(others, lists.length > 0 ? readLabels() : null, pass);
  if (pass.choices.layout) throw new OpenQuestion('layout', 'No spectra were found in the layout that you chose.');
  const advice =
    lists.length > 0 ? ' If this is a label sheet, put it in one folder with the spectra, and import that.' : '';
  throw new Refusal(
    `No spectra were found. A table needs its wavenumbers as the headings of its columns, or in its first column, or in a column headed "wavenumber".${advice}`,
  );
}

/**
 * A cohort from a table, a workbook or a MATLAB file; or from a folder of those, or of instrument files with their labels
 * in a sheet, in their folders or in their names. `check` may refuse it, or add notes.
 */
export const importCohort = (
  files: CohortFile[],
  choices: TableChoices = {},
  check: (cohort: LoadedCohort) => void = () => {},
): Promise<Previewed<LoadedCohort>> =>
  previewed(choices, async (pass) => {
    const { preview } = pass;
    checkFileSize(
      sum(files, ({ bytes }) => bytes.length),
      MAX_TABLE_BYTES,
    );
    const spectra = await readCohort(files, pass);
    const read = { ...spectra, rows: withoutPersonalColumns(spectra.rows, pass), notes: preview.notes };
    const cohort = preview.quantity ? asQuantityCohort(read, preview.quantity) : read;
    const { axis, rows } = cohort;
    countEntries(rows, preview);
    preview.counts.spectra = rows.length;
    preview.axis = { range: [axis[0], axis[axis.length - 1]], points: axis.length };
    check(cohort);
    return cohort;
  });
