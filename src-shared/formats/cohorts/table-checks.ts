import { sum } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import { listed, quoted } from '../refusals.ts';
import { chosenUse } from '../tables/column-roles.ts';
import { namesSummary } from '../tables/headings.ts';
import { type Import, OpenQuestion } from '../tables/preview.ts';
import { type Table, valuesOf } from '../tables/table.ts';

/** How many times its last step a spectrum may change by at its next point. */
const MOST_STEPS = 3;
/** As `8O4.5` and `l800` are, and `HbA1c` is not; or an error, or none at all. */
const NEARLY_A_NUMBER = /^x?\W*\p{Nd}|\p{Nd}{3}|[!?]$|^(n\/?an?|inf\w*|Column [A-Z]+|Row \d+)$/iu;

/** A mistyped first or last wavenumber would pass for a further column, but its values carry on from the spectrum's end. */
export function checkEnds(table: Table, { choices }: Import): void {
  for (const [place, { heading }] of table.columns.entries()) {
    if (!NEARLY_A_NUMBER.test(heading) || chosenUse(choices, heading)) continue;
    const values = valuesOf(table, place).map((text) => Number(text.replace(',', '.') || NaN));
    const continues = (end: number, inner: number): boolean =>
      sum(table.spectra, ({ y }, row) => Math.abs(values[row] - (y.at(end) ?? 0))) <
      MOST_STEPS * sum(table.spectra, ({ y }) => Math.abs((y.at(end) ?? 0) - (y.at(inner) ?? 0)));
    if (values.every(Number.isFinite) && (continues(0, 1) || continues(-1, -2))) {
      throw new Refusal(
        `The heading ${quoted(heading)} is not a wavenumber, but its values continue the spectra. Correct it, or give it a name in words.`,
      );
    }
  }
}

/** Raw and processed spectra of the same patients, taken together, would pass for replicates. */
export function checkSheetsDiffer(tables: Table[]): void {
  const firstIn = new Map<string, Table>();
  for (const table of tables.filter(({ columns }) => columns.length > 0)) {
    const keys = table.rows.map(({ cells }) => JSON.stringify(cells));
    const earlier = keys.flatMap((key) => firstIn.get(key) ?? []);
    if (earlier.length > 0 && earlier.length > Math.min(keys.length, earlier[0].rows.length) / 2) {
      throw new OpenQuestion(
        'sheets',
        `${quoted(earlier[0].name)} and ${quoted(table.name)} list the same IDs, so one may be the other after processing. Choose the sheets to take.`,
      );
    }
    for (const key of keys) firstIn.set(key, table);
  }
}

export function withoutSummaries(table: Table, { preview }: Import): Table {
  const isSummary = table.rows.map(({ cells }) => namesSummary(cells.find(Boolean) ?? ''));
  const named = table.rows.flatMap(({ cells, source }, row) =>
    isSummary[row] ? `${source} (${cells.find(Boolean)})` : [],
  );
  // Where most rows have such a word, it says how each spectrum was made.
  if (named.length === 0 || named.length > table.rows.length / 4) return table;
  preview.notes.push(`Left out as calculated from the others: ${listed(named)}.`);
  const kept = <Item>(items: Item[]): Item[] => items.filter((_, row) => !isSummary[row]);
  return { ...table, rows: kept(table.rows), spectra: kept(table.spectra) };
}
