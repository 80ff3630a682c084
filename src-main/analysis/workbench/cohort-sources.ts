import { sum } from 'd3-array';
import type { CohortSample } from '../../../src-shared/api/cohorts.ts';
import type { TableChoices } from '../../../src-shared/api/tables.ts';
import { type DraftRow, type LoadedCohort, settleRows } from '../../../src-shared/formats/cohorts/cohort-rows.ts';
import type { CohortFile } from '../../../src-shared/formats/cohorts/find-tables.ts';
import { importCohort } from '../../../src-shared/formats/cohorts/import-cohort.ts';
import { MAX_TABLE_BYTES } from '../../../src-shared/formats/limits.ts';
import type { Previewed } from '../../../src-shared/formats/tables/preview.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { refineLimits } from '../../../src-shared/quality/refined-limits.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { onCommonAxis } from '../../../src-shared/spectrum/common-axis.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { Screened } from '../screening/screen-sample.ts';
import type { ScreeningJob } from '../screening/screening-job.ts';
import type { MeasuredSample } from './requests.ts';

export interface UploadedFiles {
  upload: string;
  size: number;
}

/** The files of one import, as they arrive. A new upload replaces one that was never finished. */
export class Upload {
  #id = '';
  #size = 0;
  readonly #files = new Map<string, Uint8Array[]>();

  add(id: string, pieces: { path: string; bytes: Uint8Array }[]): void {
    if (id !== this.#id) this.#begin(id);
    this.#size += sum(pieces, ({ bytes }) => bytes.length);
    if (this.#size > MAX_TABLE_BYTES) {
      this.clear();
      throw new Refusal(`A cohort's files can be ${MAX_TABLE_BYTES / 2 ** 20} MB in all at most.`);
    }
    for (const { path, bytes } of pieces) if (!this.#files.get(path)?.push(bytes)) this.#files.set(path, [bytes]);
  }

  /** `size` shows whether this process saw the whole of it. */
  has({ upload, size }: UploadedFiles): boolean {
    return upload === this.#id && size === this.#size;
  }

  /** The same arrays each time, so that a workbook is unpacked once for all its previews. */
  files(uploaded: UploadedFiles): CohortFile[] {
    if (!this.has(uploaded)) throw new Refusal('The files did not all arrive. Import them again.');
    return [...this.#files].map(([path, pieces]) => {
      if (pieces.length > 1) pieces.splice(0, Infinity, Buffer.concat(pieces));
      return { path, bytes: pieces[0] };
    });
  }

  clear(): void {
    this.#begin('');
  }

  #begin(id: string): void {
    [this.#id, this.#size] = [id, 0];
    this.#files.clear();
  }
}

function checkSuitsAssay(cohort: LoadedCohort, { technique, range: [low, high] }: Protocol): void {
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
}

export async function cohortForAssay(
  files: CohortFile[],
  protocol: Protocol,
  choices: TableChoices,
  check: (cohort: LoadedCohort) => void = () => {},
): Promise<Previewed<LoadedCohort>> {
  const unit = choices.unit ?? (protocol.technique === 'raman' ? 'counts' : undefined);
  const { preview, value } = await importCohort(files, { ...choices, unit }, (cohort) => {
    checkSuitsAssay(cohort, protocol);
    check(cohort);
  });
  // The quantity is spelt as the assay has it, and not as the table does.
  return { preview, value: value && { ...value, quantity: choices.quantity } };
}

/** One spectrum for each replicate that passed: the very ones that a model is given at the bench. */
export async function cohortFromSamples(
  samples: MeasuredSample[],
  screen: (job: ScreeningJob) => Promise<Screened>,
): Promise<Omit<LoadedCohort, 'simulated'> & { measured: CohortSample[] }> {
  const drafts: DraftRow[] = [];
  const measured: CohortSample[] = [];
  const spectra: Spectrum[] = [];
  for (const { job, sampleId, patient, sample, label, extras } of samples) {
    const screened = await screen(job);
    const passed = screened.evidence.replicates.filter(({ state }) => state === 'passed');
    spectra.push(...screened.spectra);
    for (const { number, scans } of passed) {
      const scanIds = scans.filter(({ used }) => used).map(({ id }) => id);
      measured.push({ row: drafts.length, sampleId, label, scanIds });
      drafts.push({
        patient,
        sample,
        label,
        extras,
        replicate: String(number),
        source: `${sample}, replicate ${number}`,
      });
    }
  }
  return {
    ...onCommonAxis(
      spectra,
      drafts.map(({ source }) => source),
    ),
    rows: settleRows(drafts),
    measured,
    unit: samples[0].job.protocol.technique === 'raman' ? 'counts' : 'absorbance',
  };
}
