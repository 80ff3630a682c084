import { LRUCache } from 'lru-cache';
import { EDITION } from '../../../src-shared/formats/edition.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { Expectation } from '../../../src-shared/spectrum/working-units.ts';
import { editionOf, type StoredScan } from '../../analysis/screening/screening-job.ts';
import type { Database } from '../../store/database.ts';
import { getBytes } from '../../store/files.ts';
import type { Examination } from './examine.ts';
import type { Reader } from './reader.ts';

const CACHE_BYTES = 24 * 2 ** 20;

/** A stored file, and how it is to be read. */
export type Source = Expectation & { sha256: string | null; size: number };

export const sourceKey = ({
  sha256,
  size,
  unit,
  technique,
  edition = EDITION,
}: Omit<Source, 'size'> & { size?: number }): string => `${sha256 ?? size} ${unit} ${technique} ${edition}`;

function sizeOf({ findings }: Examination): number {
  const points = findings.map((found) => (found.kind === 'spectrum' ? found.acquisition.spectrum.x.length : 0));
  return 1024 + 24 * points.reduce((sum, count) => sum + count, 0);
}

/** The store keeps only original bytes. This keeps what was lately read from them, and reads the rest again. */
export class Examinations {
  readonly #db: Database;
  readonly #reader: Reader;
  readonly #recent = new LRUCache<string, Examination>({ maxSize: CACHE_BYTES, sizeCalculation: sizeOf });

  constructor(db: Database, reader: Reader) {
    this.#db = db;
    this.#reader = reader;
  }

  recall(source: Source): Examination | undefined {
    return this.#recent.get(sourceKey(source));
  }

  recallSpectrum(scan: StoredScan): Spectrum | undefined {
    const found = this.#recent.peek(sourceKey({ ...scan, edition: editionOf(scan) }))?.findings[scan.member];
    return found?.kind === 'spectrum' ? found.acquisition.spectrum : undefined;
  }

  remember(source: Source, examination: Examination): void {
    this.#recent.set(sourceKey(source), examination);
  }

  /** In working units. */
  async spectrumOf(reading: Source & { member: number }): Promise<Spectrum> {
    const { findings } = await this.load(reading);
    const found = findings[reading.member] ?? findings[0];
    if (found.kind !== 'spectrum') throw new Refusal(found.cause);
    return found.acquisition.spectrum;
  }

  async load(source: Source): Promise<Examination> {
    const { sha256, size, unit, technique, edition } = source;
    const examination =
      this.recall(source) ??
      (await this.#reader.calls.examine(sha256 === null ? null : getBytes(this.#db, sha256), size, {
        unit,
        technique,
        edition,
      }));
    this.remember(source, examination);
    return examination;
  }
}
