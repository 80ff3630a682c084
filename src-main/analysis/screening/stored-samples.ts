import type { BirpcReturn } from 'birpc';
import { LRUCache } from 'lru-cache';
import { readSpectra } from '../../../src-shared/formats/registry.ts';
import { type Model, parseModel } from '../../../src-shared/learn/model.ts';
import type { ScanInput } from '../../../src-shared/quality/evidence.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import { toWorkingSpectrum } from '../../../src-shared/spectrum/working-units.ts';
import { type Screened, screenSample } from './screen-sample.ts';
import type { ScreeningJob, StoreCalls, StoredScan } from './screening-job.ts';

interface Screener {
  modelOf: (id: number | null) => Promise<Model | null>;
  screen: (job: ScreeningJob) => Promise<Screened>;
}

/** Screens samples from the bytes in the store, and remembers the latest spectra and models. */
export function storedSampleScreener(store: Pick<BirpcReturn<StoreCalls>, keyof StoreCalls>): Screener {
  const spectra = new LRUCache<string, Spectrum>({ maxSize: 2 ** 24, sizeCalculation: ({ x }) => 2 * x.byteLength });
  const models = new LRUCache<number, Model>({
    max: 3,
    fetchMethod: async (id) => parseModel(await store.modelText(id)),
  });

  const modelOf: Screener['modelOf'] = async (id) => (id === null ? null : models.forceFetch(id));

  async function loadScans(scans: StoredScan[]): Promise<ScanInput[]> {
    const files = new Map<string, Promise<ReturnType<typeof readSpectra>>>();
    return Promise.all(
      scans.map(async (scan) => {
        const key = `${scan.sha256} ${scan.member} ${scan.unit} ${scan.technique}`;
        let spectrum = spectra.get(key);
        if (!spectrum) {
          const file = files.get(scan.sha256) ?? store.bytesOf(scan.sha256).then(readSpectra);
          files.set(scan.sha256, file);
          spectra.set(key, (spectrum = toWorkingSpectrum((await file).spectra[scan.member], scan)));
        }
        return { ...scan, spectrum };
      }),
    );
  }

  async function screen({ protocol, modelId, inputs }: ScreeningJob): Promise<Screened> {
    const [model, scans] = await Promise.all([modelOf(modelId), loadScans(inputs.scans)]);
    return screenSample(protocol, model, scans, inputs);
  }

  return { modelOf, screen };
}
