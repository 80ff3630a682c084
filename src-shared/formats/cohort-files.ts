import { identifierKey } from '../identifiers.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import type { FileSpectrum } from './file-spectrum.ts';
import { cohortFromScans, type LabelledScan } from './labelled-scans.ts';
import { compilePattern, DEFAULT_PATTERN, type NameParts, type PathPattern } from './path-pattern.ts';
import { about, BackgroundFile, listed } from './refusals.ts';
import { readSpectra } from './registry.ts';
import type { CohortOptions, LoadedCohort } from './tables/cohort-rows.ts';
import { cohortFromTable, type Labelling, readCohortTable } from './tables/cohort-table.ts';
import { openTables } from './tables/header-row.ts';
import { findColumns } from './tables/headings.ts';
import { labelIndex } from './tables/label-index.ts';
import { LABEL_SHEET, type LabelRow, labelRows } from './tables/label-sheet.ts';
import { sheetRows } from './tables/sheet.ts';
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
  others: CohortFile[];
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
  // Any other sheet of patients, such as a folds file, is not a spectrum even if it is all numbers.
  const listsPatients = sheets.some(
    ({ headings, rowsAbove }) =>
      rowsAbove === 0 &&
      findColumns(headings, ['patient']).patient === 0 &&
      headings.length > 1 &&
      /^patient/i.test(headings[0]),
  );
  if (!listsPatients) sorted.others.push({ path, bytes });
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

const NAMELESS: NameParts = { patient: null, sample: null, replicate: null, scan: null };

/** The path decides; the title speaks only where the path says nothing, as for the members of a group. */
const nameOf = (pattern: PathPattern, path: string, title: string | null): NameParts =>
  pattern.match(path) ?? pattern.matchTitle(title ?? '') ?? NAMELESS;

function toScan(spectrum: FileSpectrum, source: string, name: NameParts, row: LabelRow): LabelledScan {
  const patient = row.patient ?? name.patient;
  if (patient === null) {
    throw new Refusal(
      `Neither the name ${source} nor ${row.source} says who the patient is. Add a "patient" column to the label sheet.`,
    );
  }
  const known = Object.entries({ date: spectrum.acquiredAt?.slice(0, 10), instrument: spectrum.instrument });
  const ownHeadings = Object.keys(row.extras).map(identifierKey);
  const fromFile = known.flatMap(([heading, value]) =>
    value && !ownHeadings.includes(identifierKey(heading)) ? [[heading, value]] : [],
  );
  const replicate = name.replicate?.toString() ?? (row.file === null ? null : row.replicate);
  const extras = { ...Object.fromEntries(fromFile), ...row.extras };
  return {
    spectrum,
    scan: name.scan,
    row: { patient, sample: row.sample ?? name.sample, replicate, label: row.label, source, extras },
  };
}

function fromInstrumentFiles({ others, labels }: SortedFiles, options: CohortOptions): LoadedCohort {
  if (labels.length === 0)
    throw new Refusal(`There is no cohort table and no label sheet among the files. ${LABEL_SHEET.needs}`);
  const patternText = options.pattern ?? DEFAULT_PATTERN;
  const [pattern, labelOf] = [compilePattern(patternText), labelIndex(labels)];
  const scans: LabelledScan[] = [];
  const [skipped, unlabelled]: string[][] = [[], []];
  const used = new Set<string>();

  for (const { path, bytes } of others) {
    let spectra: FileSpectrum[] = [];
    try {
      ({ spectra } = readSpectra(bytes));
    } catch (error) {
      const isWanted = labelOf({ path, ...nameOf(pattern, path, null) }) !== null && !(error instanceof BackgroundFile);
      if (isWanted || !isRefusal(error)) throw about(path, error);
      skipped.push(path);
    }
    spectra.forEach((spectrum, index) => {
      const name = nameOf(pattern, path, spectrum.title);
      const row = labelOf({ path, ...name });
      const source = spectra.length > 1 ? `${path} (spectrum ${index + 1})` : path;
      if (row) scans.push(toScan(spectrum, source, name, row));
      else if (/(^|[^a-z])(background|bkgd?|bg)([^a-z][^\\/]*)?$/i.test(path)) skipped.push(source);
      else unlabelled.push(name.patient ? `${source} (patient ${name.patient})` : source);
      if (row) used.add(identifierKey(row.file ?? row.patient ?? row.sample ?? ''));
    });
  }
  if (unlabelled.length > 0) {
    throw new Refusal(
      `The label sheet has no label for ${listed(unlabelled)}. Add it to the sheet, take the file out, or change the pattern from ${patternText}.`,
    );
  }
  const unused = labels
    .map((row) => row.file ?? row.patient ?? row.sample ?? '')
    .filter((id) => !used.has(identifierKey(id)));
  const notes = [
    ...(skipped.length > 0 ? [`Left out, as they are not sample spectra: ${listed(skipped)}.`] : []),
    ...(unused.length > 0 ? [`In the label sheet, but without a spectrum: ${listed([...new Set(unused)])}.`] : []),
  ];
  return cohortFromScans(scans, options.unit, notes);
}

/** A cohort from a table, or from instrument files and a label sheet. */
export async function cohortFromFiles(files: CohortFile[], options: CohortOptions = {}): Promise<LoadedCohort> {
  if (files.length === 1) return readCohortTable(files[0].bytes, options);
  const sorted: SortedFiles = { tables: [], labels: [], others: [] };
  const byName = new Intl.Collator('en', { numeric: true });
  for (const file of files.filter(({ path }) => !isClutter(path)).sort((a, b) => byName.compare(a.path, b.path))) {
    await sortFile(file, sorted).catch((error: unknown) => Promise.reject(about(file.path, error)));
  }
  return sorted.tables.length > 0 ? fromTable(sorted, options) : fromInstrumentFiles(sorted, options);
}
