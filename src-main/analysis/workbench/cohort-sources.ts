import { sum } from 'd3-array';
import { cohortFromFiles } from '../../../src-shared/formats/cohort-files.ts';
import { MAX_TABLE_BYTES } from '../../../src-shared/formats/limits.ts';
import {
  type CohortOptions,
  type DraftRow,
  type LoadedCohort,
  settleRows,
} from '../../../src-shared/formats/tables/cohort-rows.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { refineLimits } from '../../../src-shared/quality/refined-limits.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { onCommonAxis } from '../../../src-shared/spectrum/common-axis.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { Screened } from '../screening/screen-sample.ts';
import type { ScreeningJob } from '../screening/screening-job.ts';
import type { MeasuredSample } from './requests.ts';

/** The files of one import, as they arrive. A new upload replaces one that was never finished. */
export class Upload {
  #id = '';
  #size = 0;
  readonly #files = new Map<string, Uint8Array[]>();

  add(id: string, pieces: { path: string; bytes: Uint8Array }[]): void {
    if (id !== this.#id) this.#begin(id);
    this.#size += sum(pieces, ({ bytes }) => bytes.length);
    if (this.#size > MAX_TABLE_BYTES) {
      this.#begin('');
      throw new Refusal(`A cohort's files can be ${MAX_TABLE_BYTES / 2 ** 20} MB in all at most.`);
    }
    for (const { path, bytes } of pieces) if (!this.#files.get(path)?.push(bytes)) this.#files.set(path, [bytes]);
  }

  /** `size` shows whether this process saw the whole of it. */
  take(id: string, size: number): { path: string; bytes: Uint8Array }[] {
    if (id !== this.#id || size !== this.#size) throw new Refusal('The files did not all arrive. Import them again.');
    const files = [...this.#files].map(([path, pieces]) => ({ path, bytes: Buffer.concat(pieces) }));
    this.#begin('');
    return files;
  }

  #begin(id: string): void {
    [this.#id, this.#size] = [id, 0];
    this.#files.clear();
  }
}

export async function cohortForAssay(
  files: { path: string; bytes: Uint8Array }[],
  { technique, range: [low, high] }: Protocol,
  { unit = technique === 'raman' ? 'counts' : undefined, pattern }: CohortOptions,
): Promise<LoadedCohort> {
  const cohort = await cohortFromFiles(files, { unit, pattern });
  if ((cohort.unit === 'counts') !== (technique === 'raman')) {
    const assay = technique === 'raman' ? 'Raman' : 'FTIR';
    throw new Refusal(`These spectra are in ${cohort.unit}, which does not suit an assay by ${assay}.`);
  }
  const [first, last] = [cohort.axis[0], cohort.axis[cohort.axis.length - 1]].map(Math.round);
  if (last <= low || first >= high) {
    throw new Refusal(
      `These spectra run from ${first} to ${last} cm⁻¹, and the assay measures ${low} to ${high} cm⁻¹. Choose another assay, or change its range in Settings.`,
    );
  }
  if (technique === 'ftir' && refineLimits(cohort).technique === 'raman') {
    cohort.notes.push(
      'These look like Raman spectra, and this assay is by FTIR. Check that the assay is the right one.',
    );
  }
  return cohort;
}

/** One spectrum for each replicate that passed: the very ones that a model is given at the bench. */
export async function cohortFromSamples(
  samples: MeasuredSample[],
  screen: (job: ScreeningJob) => Promise<Screened>,
): Promise<Omit<LoadedCohort, 'simulated'>> {
  const drafts: DraftRow[] = [];
  const spectra: Spectrum[] = [];
  for (const { job, ...sample } of samples) {
    const screened = await screen(job);
    const passed = screened.evidence.replicates.filter(({ state }) => state === 'passed');
    spectra.push(...screened.spectra);
    for (const { number } of passed) {
      drafts.push({ ...sample, replicate: String(number), source: `${sample.sample}, replicate ${number}` });
    }
  }
  return {
    ...onCommonAxis(
      spectra,
      drafts.map(({ source }) => source),
    ),
    rows: settleRows(drafts),
    unit: samples[0].job.protocol.technique === 'raman' ? 'counts' : 'absorbance',
  };
}
