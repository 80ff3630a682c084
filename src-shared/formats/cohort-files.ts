import { Refusal } from '../refusal.ts';
import { type InstrumentFile, labelFiles } from './label-files.ts';
import { cohortFromScans } from './labelled-scans.ts';
import { about, listed } from './refusals.ts';
import type { CohortOptions, LoadedCohort } from './tables/cohort-rows.ts';
import { cohortFromTable, type Labelling, readCohortTable } from './tables/cohort-table.ts';
import { openTables } from './tables/header-row.ts';
import { findColumns } from './tables/headings.ts';
import { labelIndex } from './tables/label-index.ts';
import { LABEL_SHEET, type LabelRow, labelRows } from './tables/label-sheet.ts';
import { hasPatient, sheetRows } from './tables/sheet.ts';
import { readTableSpectra, type TableSpectra } from './tables/table-layouts.ts';

export interface CohortFile {
  /** Relative to the cohort's folder. */
  path: string;
  bytes: Uint8Array;
}

/** Hidden files, Office's lock files, and notes and pictures that people keep beside their data. */
export const isClutter = (path: string): boolean =>
  /(^|[\\/])(\.[^./\\]|~\$|__MACOSX|thumbs\.db$|desktop\.ini$)|\.(md|pdf|docx?|pptx?|png|jpe?g|json|log|zip|tmp)$/i.test(
    path,
  );

interface SortedFiles {
  tables: { path: string; table: TableSpectra }[];
  labels: LabelRow[];
  others: InstrumentFile[];
}

async function sortFile({ path, bytes }: CohortFile, sorted: SortedFiles): Promise<void> {
  const sheets = /\.(csv|tsv|txt|xlsx?)$/i.test(path) ? await openTables(bytes) : [];
  for (const sheet of sheets) {
    const table = readTableSpectra(sheet);
    if (table) return void sorted.tables.push({ path, table });
    const columns = findColumns(sheet.headings, LABEL_SHEET.roles);
    if (!LABEL_SHEET.fits(columns)) continue;
    for (const row of labelRows(sheetRows(sheet, columns)))
      sorted.labels.push({ ...row, source: `${path} ${row.source}` });
    return;
  }
  const listsPatients = sheets.some(({ headings }) => hasPatient(findColumns(headings, ['patient'])));
  sorted.others.push({ path, bytes, listsPatients });
}

function fromTable({ tables, labels }: SortedFiles, options: CohortOptions): LoadedCohort {
  const [{ path, table }] = tables;
  if (tables.length > 1)
    throw new Refusal(`There are several cohort tables: ${listed(tables.map((each) => each.path))}. Choose one.`);
  const labelOf = labelIndex(labels);
  const fromSheet: Labelling = ({ required, cell, extras, source }) => {
    const row = labelOf({ patient: required('patient'), sample: cell('sample') });
    if (!row)
      throw new Refusal(`Patient ${required('patient')} in ${source} has no label, in the table or in a label sheet.`);
    return { label: row.label, extras: { ...row.extras, ...extras } };
  };
  try {
    return cohortFromTable(table, options, table.hasLabels ? undefined : fromSheet);
  } catch (error) {
    throw about(path, error);
  }
}

/** A cohort from a table, or from instrument files and a label sheet. */
export async function cohortFromFiles(files: CohortFile[], options: CohortOptions = {}): Promise<LoadedCohort> {
  if (files.length === 1) return readCohortTable(files[0].bytes, options);
  const sorted: SortedFiles = { tables: [], labels: [], others: [] };
  const byName = new Intl.Collator('en', { numeric: true });
  for (const file of files.filter(({ path }) => !isClutter(path)).sort((a, b) => byName.compare(a.path, b.path))) {
    await sortFile(file, sorted).catch((error: unknown) => Promise.reject(about(file.path, error)));
  }
  if (sorted.tables.length > 0) return fromTable(sorted, options);
  if (sorted.labels.length === 0)
    throw new Refusal(`There is no cohort table and no label sheet among the files. ${LABEL_SHEET.needs}`);
  const { scans, notes } = labelFiles(sorted.others, sorted.labels, options.pattern);
  return cohortFromScans(scans, options.unit, notes);
}
