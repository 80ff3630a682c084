import type { PresetId } from '../../src-shared/quality/protocols.ts';
import { PLS_DA } from '../../src-shared/learn/recipes/papers.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { parentChannel } from './processes/channel.ts';
import { connect } from './processes/rpc.ts';
import { train } from './training/training.ts';

const DEMO_PATIENTS = 60;

const calls = {
  /** Answers the model file. */
  async trainOnSimulatedCohort(protocol: PresetId): Promise<string> {
    const cohort = simulateCohort({ protocol, patients: DEMO_PATIENTS, seed: 1 });
    return JSON.stringify(await train(cohort, PLS_DA, {}));
  },
};

/** Training has a process of its own, so that it can be cancelled and never delays a patient. */
export type TrainingCalls = typeof calls;

connect(parentChannel(), calls);
