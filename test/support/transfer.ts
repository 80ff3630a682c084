import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { sharedPath } from './shared-data.ts';

const cellsOf = (set, file) =>
  readFileSync(sharedPath('quantities', set, file), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));

export const transferFolds = (set) => JSON.parse(readFileSync(sharedPath('quantities', set, 'standards.json'), 'utf8'));

/** Writes a fold's three tables. With `splitAt`, each gains a `label` that says whether that column is above its median. */
export function writeFold(folder, set, fold, splitAt) {
  const write = (name, file) => {
    const [heading, ...rows] = cellsOf(set, file);
    const valueOf = (cells) => Number(cells[heading.indexOf(splitAt)]);
    const middle = splitAt && median(new Map(rows.map((cells) => [cells[0], valueOf(cells)])).values());
    const kept = rows.filter(([patient]) => fold[name].includes(patient));
    const table = splitAt
      ? [['label', ...heading], ...kept.map((cells) => [valueOf(cells) > middle ? 'high' : 'low', ...cells])]
      : [heading, ...kept];
    const path = join(folder, `${name}.csv`);
    writeFileSync(path, table.join('\n'));
    return path;
  };
  return {
    train: write('train', 'spectra.csv'),
    standards: write('standards', 'second-instrument.csv'),
    test: write('test', 'second-instrument.csv'),
  };
}
