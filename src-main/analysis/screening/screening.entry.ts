import { LRUCache } from 'lru-cache';
import { readSpectra } from '../../../src-shared/formats/registry.ts';
import { type Model, parseModel } from '../../../src-shared/learn/model.ts';
import type { ScanInput } from '../../../src-shared/quality/evidence.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import { toWorkingSpectrum } from '../../../src-shared/spectrum/working-units.ts';
import { parentChannel } from '../processes/channel.ts';
import { connect } from '../processes/rpc.ts';
import { explainResult } from './explain-result.ts';
import { type Screened, screenSample } from './screen-sample.ts';
import type { AnalysisCalls, ScreeningJob, StoreCalls, StoredScan } from './screening-job.ts';

const spectra = new LRUCache<string, Spectrum>({ maxSize: 2 ** 24, sizeCalculation: ({ x }) => 2 * x.byteLength });
const models = new LRUCache<number, Model>({
  max: 3,
  fetchMethod: async (id) => parseModel(await store.modelText(id)),
});

const modelOf = async (id: number | null): Promise<Model | null> => (id === null ? null : models.forceFetch(id));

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

async function run({ protocol, modelId, inputs }: ScreeningJob): Promise<Screened> {
  const [model, scans] = await Promise.all([modelOf(modelId), loadScans(inputs.scans)]);
  return screenSample(protocol, model, scans, inputs);
}

const store = connect<StoreCalls>(parentChannel(), {
  prepare: async (modelId) => void (await modelOf(modelId)),
  screen: async (jobs) => (await Promise.all(jobs.map(run))).map(({ outcome, evidence }) => ({ outcome, evidence })),
  explain: async (job) => {
    const model = await modelOf(job.modelId);
    return model && explainResult(model, job.protocol.technique, await run(job));
  },
} satisfies AnalysisCalls);
