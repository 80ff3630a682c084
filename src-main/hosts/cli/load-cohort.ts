import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_TABLE_BYTES } from '../../../src-shared/formats/limits.ts';
import type { CohortOptions, LoadedCohort } from '../../../src-shared/formats/tables/cohort-rows.ts';
import { readCohortTable } from '../../../src-shared/formats/tables/cohort-table.ts';
import { atPath, readInput } from './read-input.ts';

async function loadFolder(folder: string, options: CohortOptions): Promise<LoadedCohort> {
  const { cohortFromFiles, isClutter } = await import('../../../src-shared/formats/cohort-files.ts');
  const isFile = (path: string): boolean => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile() ?? false;
  const paths = atPath(folder, () =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => !isClutter(path) && isFile(path)),
  );
  return cohortFromFiles(
    paths.map((path) => ({ path, bytes: readInput(join(folder, path), MAX_TABLE_BYTES) })),
    options,
  );
}

/** A table, or a folder of instrument files with a label sheet. What was merged or left out goes to standard error. */
export async function loadCohort(path: string, options: CohortOptions = {}): Promise<LoadedCohort> {
  const isFolder = atPath(path, () => statSync(path).isDirectory());
  const cohort = await (isFolder
    ? loadFolder(path, options)
    : readCohortTable(readInput(path, MAX_TABLE_BYTES), options));
  for (const note of cohort.notes) console.error(note);
  return cohort;
}
