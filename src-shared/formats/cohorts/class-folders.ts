import { max, range } from 'd3-array';
import { countDistinct } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { compilePattern, DEFAULT_PATTERN, withoutExtension } from '../path-pattern.ts';
import { quoted } from '../refusals.ts';
import type { TableKind } from '../tables/column-roles.ts';
import { isFinding } from '../tables/findings.ts';
import type { LabelRow } from '../tables/label-sheet.ts';
import { type Import, OpenQuestion } from '../tables/preview.ts';
import { headingOf } from '../tables/quantity-headings.ts';
import { type Column, NAME_OF_A_PLACE, type Table } from '../tables/table.ts';
import { rowsByRole, type SheetRow } from '../tables/table-rows.ts';
import { needsLabel, suggestedPattern } from './labels-in-names.ts';

const EXAMPLE_PATTERN = '{label}_{patient}_{replicate}';

const fileName = (path: string): string => path.replace(/^.*[\\/]/, '');

/** A row for each file, with a column for each level of folders. */
function tableOfPaths(paths: string[]): Table {
  const folders = paths.map((path) => path.split(/[\\/]/));
  const names = folders.map((parts) => withoutExtension(parts.pop() ?? ''));
  const levels = range(max(folders, ({ length }) => length) ?? 0).filter(
    (level) => countDistinct(folders.map((parts) => parts[level] ?? '')) > 1,
  );
  // Files called 1, 2 and 3, or scan_17, in folder after folder are told apart only by those folders.
  const whole = compilePattern('{patient}');
  const ids = names.filter((name) => whole.match(name));
  const patientLevel = levels.length > 1 && countDistinct(ids) <= paths.length / 3 ? levels.at(-1) : undefined;
  const columns = levels.map((level, i): Column => ({
    heading: levels.length > 1 ? `Folder ${i + 1}` : 'Folder',
    ranks: level === patientLevel ? { patient: 0 } : NAME_OF_A_PLACE,
  }));
  return {
    ...{ name: 'the files', layout: 'list', headingRow: 0, spectra: [] },
    columns: [...columns, { heading: 'File name', use: 'unused' }],
    rows: paths.map((source, row) => ({
      source,
      cells: [...levels.map((level) => folders[row][level] ?? ''), names[row]],
    })),
  };
}

function rowsOfPaths(table: Table, pass: Import): SheetRow[] {
  const needs: TableKind['needs'] = needsLabel(pass.choices) ? [['label']] : [];
  try {
    return rowsByRole(table, { roles: ['patient', 'label', 'sample'], needs, others: 'detail' }, pass);
  } catch (error) {
    if (!(error instanceof OpenQuestion) || table.columns.length > 1) throw error;
    const { quantity } = pass.choices;
    if (quantity) {
      throw new Refusal(
        `There is no sheet of reference values among the files. Add one with the columns "patient" and ${quoted(headingOf(quantity))}.`,
      );
    }
    const pattern = suggestedPattern(table.rows.map(({ source }) => fileName(source)));
    throw new OpenQuestion(
      'pattern',
      `There is no label sheet among the files. Add one with the columns "patient" and "label", put each class in a folder of its own, or give a pattern such as ${pattern ?? EXAMPLE_PATTERN}.`,
    );
  }
}

/** Folders called Leeds and York are no classes, where the files in them are called `negative_P22_1`. */
function checkNamesHoldNoLabel(rows: LabelRow[], { choices }: Import): void {
  const names = rows.map(({ source }) => fileName(source));
  const withFinding = names.filter((name) => name.split(/[^a-z]+/i).some(isFinding));
  const isChosen = choices.pattern !== undefined || choices.columns?.some(([, use]) => use === 'label');
  if (isChosen || withFinding.length <= rows.length / 2 || rows.some(({ label }) => isFinding(label))) return;
  throw new OpenQuestion(
    'pattern',
    `Both the folders and names such as ${withFinding[0]} could hold the label. Give a pattern such as ${suggestedPattern(names) ?? EXAMPLE_PATTERN}, or choose the folder as the label.`,
  );
}

/** With no label sheet, folders or names give the labels. The rows stand in for that sheet. */
export function labelsFromPaths(paths: string[], pass: Import): { labels: LabelRow[]; pattern: string } {
  const labels = rowsOfPaths(tableOfPaths(paths), pass).map(({ cell, extras, source }) => ({
    ...{ patient: cell('patient'), sample: cell('sample'), replicate: null, label: cell('label') ?? '' },
    ...{ file: source, source, extras },
  }));
  if (pass.choices.unlabelled) return { labels, pattern: pass.choices.pattern ?? '{patient}' };
  checkNamesHoldNoLabel(labels, pass);
  // `covid_1` to `covid_30` fit the usual pattern too, as one patient. Whole names are then IDs, and are grouped as such.
  const labelled = labels.filter(({ label }) => label);
  const usual = compilePattern(DEFAULT_PATTERN);
  const patients = labelled.map(({ source }) => usual.match(source)?.patient ?? '');
  const enough = 2 * countDistinct(labelled.map(({ label }) => label));
  const fits = labelled.length <= enough || (patients.every(Boolean) && countDistinct(patients) > enough);
  return { labels, pattern: pass.choices.pattern ?? (fits ? DEFAULT_PATTERN : '{patient}') };
}
