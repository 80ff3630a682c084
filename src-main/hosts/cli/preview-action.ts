import { withLookAlikes } from '../../../src-shared/formats/cohorts/look-alikes.ts';
import { summariseImport } from './import-summary.ts';
import { cohortOrRefusal, previewCohort } from './load-cohort.ts';
import { type OutputOptions, print } from './output.ts';
import { choicesOf, type TableFlags } from './table-options.ts';

export async function runPreview(path: string, flags: TableFlags & OutputOptions): Promise<void> {
  const imported = await previewCohort(path, choicesOf(flags));
  print(flags, withLookAlikes(imported), summariseImport);
  cohortOrRefusal(imported, choicesOf(flags));
}
