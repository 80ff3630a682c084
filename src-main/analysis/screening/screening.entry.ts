import { parentChannel } from '../processes/channel.ts';
import { connect } from '../processes/rpc.ts';
import { compareWithClasses, explainResult } from './explain-result.ts';
import type { AnalysisCalls, StoreCalls } from './screening-job.ts';
import { storedSampleScreener } from './stored-samples.ts';

const store = connect<StoreCalls>(parentChannel(), {
  prepare: async (modelId) => void (await modelOf(modelId)),
  screen: async (jobs) => (await Promise.all(jobs.map(screen))).map(({ outcome, evidence }) => ({ outcome, evidence })),
  compare: async (job) => {
    const model = await modelOf(job.modelId);
    return model && compareWithClasses(model, await screen(job));
  },
  explain: async (job) => {
    const model = await modelOf(job.modelId);
    return model && explainResult(model, job.protocol.technique, await screen(job));
  },
} satisfies AnalysisCalls);

const { modelOf, screen } = storedSampleScreener(store);
