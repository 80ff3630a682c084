import type { Channel } from '../processes/channel.ts';
import { connect } from '../processes/rpc.ts';
import { compareWithClasses, explainResult } from './explain-result.ts';
import type { AnalysisCalls, StoreCalls } from './screening-job.ts';
import { storedSampleScreener } from './stored-samples.ts';

/** Answers the station at the other end of `channel`. */
export function serveScreening(channel: Channel): void {
  const store = connect<StoreCalls>(channel, {
    prepare: async (modelId) => {
      if (modelId !== null) await modelOf(modelId);
    },
    screen: (jobs) =>
      Promise.all(
        jobs.map((job) =>
          screen(job).then(
            ({ outcome, evidence }) => ({ outcome, evidence }),
            (error: Error) => ({ failure: error.message }),
          ),
        ),
      ),
    compare: async (modelId, protocol, used) => {
      const [model, scans] = await Promise.all([modelOf(modelId), Promise.all(used.map(loadScans))]);
      return compareWithClasses(model, protocol, scans);
    },
    explain: async (job) => {
      if (job.modelId === null) return null;
      return explainResult(await modelOf(job.modelId), job.protocol.technique, await screen(job));
    },
  } satisfies AnalysisCalls);

  const { modelOf, loadScans, screen } = storedSampleScreener(store);
}
