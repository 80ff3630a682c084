/** No instrument exports faster than this, so files any closer together were copied, in no telling order. */
export const COPIED_WITHIN_MS = 1000;

const byName = new Intl.Collator('en', { numeric: true });

/** Text exports seldom hold a time, so their twins that do go first. */
const sortName = (path: string): string => path.replace(/\.(?=(csv|tsv|txt|dpt)$)/i, '.zz');

/** Oldest first; among files that were copied together, by name, with `_2` before `_10`. */
export function inMeasuringOrder<File extends { path: string; modifiedAt: number }>(files: File[]): File[] {
  const bursts: File[][] = [];
  let previous = -Infinity;
  for (const file of files.toSorted((a, b) => a.modifiedAt - b.modifiedAt)) {
    if (file.modifiedAt - previous > COPIED_WITHIN_MS) bursts.push([]);
    bursts[bursts.length - 1].push(file);
    previous = file.modifiedAt;
  }
  return bursts.flatMap((burst) => burst.sort((a, b) => byName.compare(sortName(a.path), sortName(b.path))));
}
