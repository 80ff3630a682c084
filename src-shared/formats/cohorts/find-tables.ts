import { difference } from 'd3-array';
import type { TableChoices } from '../../api/tables.ts';
import { isRefusal } from '../../refusal.ts';
import { about } from '../refusals.ts';
import { candidatesFor } from '../tables/candidates.ts';
import { HINT } from '../tables/headings.ts';
import { type FoundSheet, hasHeadingsOf } from '../tables/import-list.ts';
import { LABEL_SHEET } from '../tables/label-sheet.ts';
import { asList, type ListLayout } from '../tables/layouts/as-list.ts';
import { findSpectraLayout, type SpectraLayout } from '../tables/layouts/find-layout.ts';
import { openSheets } from '../tables/open-sheets.ts';
import { emptyPreview } from '../tables/preview.ts';
import type { Sheet } from '../tables/sheet.ts';
import { decodeText } from '../text/byte-cursor.ts';

export interface CohortFile {
  /** Relative to the cohort's folder. */
  path: string;
  bytes: Uint8Array;
}

export interface CohortSheet extends FoundSheet {
  /** `ids` is a list of patients with no labels, such as their folds. */
  holds: 'spectra' | 'labels' | 'ids' | 'nothing';
}

type Examined = CohortSheet & Partial<SpectraLayout>;
type ExaminedFile = CohortFile & { sheets: Examined[] };

/** Hidden files, Office's lock files, and notes and pictures that people keep beside their data. */
export const isClutter = (path: string): boolean =>
  /(^|[\\/])(\.[^./\\]|~\$|__MACOSX|thumbs\.db$|desktop\.ini$)|\.(md|pdf|docx?|pptx?|png|jpe?g|json|log|zip|tmp)$/i.test(
    path,
  );

const OPENING_BYTES = 2 ** 14;
const MOST_CLASS_TABLES = 12;

/** Most files in a folder are an instrument's bare numbers, which need no closer look. */
const mayBeTable = ({ path, bytes }: CohortFile): boolean =>
  /\.(xlsx?|mat)$/i.test(path) ||
  (/\.(csv|tsv|tab|txt)$/i.test(path) && /[a-z]{2}/i.test(decodeText(bytes.subarray(0, OPENING_BYTES))));

/** Under a heading of the laboratory's own, values such as "positive" still show a label sheet. */
function listsFindings({ read }: ListLayout, choices: TableChoices): boolean {
  try {
    const table = read({ choices, preview: emptyPreview() });
    return candidatesFor('label', table, [...table.columns.keys()], table.rows.length).some(({ rank }) => rank < HINT);
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}

/** With numbers for IDs, a list of reference values can pass for spectra. Those would swallow the quantity's column. */
function listsValues(sheet: Sheet, { headings }: SpectraLayout, choices: TableChoices): boolean {
  if (!choices.quantity || hasHeadingsOf({ ...LABEL_SHEET, needs: [['label']] }, headings, choices)) return false;
  return hasHeadingsOf(LABEL_SHEET, asList(sheet, choices).headings, choices);
}

function examine(sheet: Sheet, choices: TableChoices): Examined {
  const layout = findSpectraLayout(sheet, choices);
  if (layout && !listsValues(sheet, layout, choices)) return { sheet, holds: 'spectra', ...layout };
  const list = asList(sheet, choices);
  const hasIds = hasHeadingsOf({ ...LABEL_SHEET, needs: LABEL_SHEET.needs.slice(0, 1) }, list.headings, choices);
  const hasLabels =
    hasIds &&
    (hasHeadingsOf(LABEL_SHEET, list.headings, choices) || (!choices.quantity && listsFindings(list, choices)));
  return { sheet, holds: hasLabels ? 'labels' : hasIds ? 'ids' : 'nothing', read: list.read };
}

/**
 * An instrument also exports columns of numbers as text, but does not say whose they are. A few wide files with no label
 * sheet are a table for each class.
 */
function tableFilesAmong(files: ExaminedFile[], { layout }: TableChoices): ExaminedFile[] {
  const hasLabels = files.some(({ sheets }) => sheets.some(({ holds }) => holds === 'labels'));
  const mayBeClasses = layout !== undefined || (!hasLabels && files.length <= MOST_CLASS_TABLES);
  const isTable = ({ sheet, holds, isDescribed, hasFewSpectra }: Examined): boolean =>
    holds === 'spectra' ? sheet.name !== '' || isDescribed || (mayBeClasses && !hasFewSpectra) : holds !== 'nothing';
  return files.filter(({ sheets }) => sheets.some(isTable));
}

/** The sheets among a cohort's files, and the files that are left for the instruments' readers. */
export async function findTables(
  files: CohortFile[],
  choices: TableChoices,
): Promise<{ sheets: CohortSheet[]; others: CohortFile[] }> {
  if (files.length === 1) {
    const sheets = await openSheets(files[0].bytes);
    return { sheets: sheets.map((sheet) => examine(sheet, choices)), others: [] };
  }
  const byName = new Intl.Collator('en', { numeric: true });
  const examined: ExaminedFile[] = [];
  for (const file of files.filter(({ path }) => !isClutter(path)).sort((a, b) => byName.compare(a.path, b.path))) {
    try {
      const opened = mayBeTable(file) ? await openSheets(file.bytes) : [];
      examined.push({ ...file, sheets: opened.map((sheet) => examine(sheet, choices)) });
    } catch (error) {
      throw about(file.path, error);
    }
  }
  const tables = tableFilesAmong(examined, choices);
  const named = tables.flatMap(({ path, sheets }) =>
    sheets.map((found) => {
      const own = sheets.length > 1 ? found.sheet.name : '';
      return { ...found, sheet: { ...found.sheet, name: own && tables.length === 1 ? own : `${path} ${own}`.trim() } };
    }),
  );
  return { sheets: named, others: [...difference(examined, tables)] };
}
