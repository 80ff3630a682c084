import type { ImportPreview, TablePreview } from '../../../src-shared/api/tables.ts';
import { formatCount } from '../../../src-shared/format.ts';
import {
  countsInWords,
  LAYOUT_NAMES,
  nameOfUse,
  valuesInWords,
} from '../../../src-shared/formats/tables/describe-import.ts';

const EXAMPLES = 3;

function describeTable({ name, layout, columns, firstRows }: TablePreview, preview: ImportPreview): string[] {
  const [headings, uses] = [
    columns.map(({ heading }) => `"${heading}"`),
    columns.map(({ use }) => nameOfUse(use, preview)),
  ];
  const padded = (texts: string[], place: number): string =>
    texts[place].padEnd(Math.max(...texts.map(({ length }) => length)));
  const examples = (place: number): string[] => firstRows.slice(0, EXAMPLES).map((cells) => cells[place] || '(empty)');
  return [
    `Columns${name && ` of ${name}`}${layout === 'list' ? '' : `, with ${LAYOUT_NAMES[layout]}`}:`,
    ...columns.map((_, place) => `  ${padded(headings, place)}  ${padded(uses, place)}  ${examples(place).join(', ')}`),
  ];
}

/** What the window's import dialog shows, as text. */
export function summariseImport(preview: ImportPreview): string {
  const { tables, labels, pattern, notes, warnings } = preview;
  const classes = preview.quantity ? [] : labels.filter(({ pending }) => !pending);
  const lines = [
    ...tables.flatMap((table) => describeTable(table, preview)),
    pattern && `Names are read as ${pattern}.`,
    ...[countsInWords(preview), valuesInWords(preview)].map((words) => words && `${words}.`),
    classes.length > 0 &&
      `Classes: ${classes.map(({ label, patients }) => `${label} (${formatCount(patients, 'patient')})`).join(', ')}.`,
    ...notes,
    ...warnings,
  ];
  // A cell could otherwise send commands to the terminal.
  return lines.flatMap((line) => (line ? line.replace(/\p{Cc}/gu, ' ') : [])).join('\n');
}
