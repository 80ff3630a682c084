import { setTimeout } from 'node:timers/promises';
import type { Spawn } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import type { AnalysisCalls, Verdict } from '../../analysis/screening/screening-job.ts';
import { listWatchedBenches } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getSample, type SampleRow, unscreenedSamples } from '../../store/samples.ts';
import type { Examinations } from '../intake/examinations.ts';
import type { Announcer } from '../status/announcer.ts';
import type { Faults } from '../status/faults.ts';
import type { Writer } from '../transactions/writer.ts';
import { jobOfSample, type SampleJob } from './jobs.ts';
import { recordResult } from './record-result.ts';
import { storeCallsOf } from './store-calls.ts';

/** A new sample waits for the batch under way, so a batch ends at either of these. */
const BATCH_SAMPLES = 10;
const BATCH_SCANS = 30;
const ATTEMPTS = 8;
const RETRY_MS = 50;

/** Keeps every sample's result in step with its scans. The queue is the database, so a crash loses nothing. */
export class Screening {
  readonly analysis: Restartable<AnalysisCalls>;
  readonly #db: Database;
  readonly #writer: Writer;
  readonly #faults: Faults;
  readonly #announcer: Announcer;
  readonly #unattended: boolean;
  /** The batch under way, which never fails. */
  #batch: Promise<void> | null = null;
  /** Samples that could not be screened, by the revision that failed. They must not hold up the others. */
  readonly #failed = new Map<number, { revision: number; error: unknown }>();
  #closed = false;

  constructor(
    db: Database,
    writer: Writer,
    faults: Faults,
    announcer: Announcer,
    examinations: Examinations,
    spawnProcess: Spawn,
    unattended: boolean,
  ) {
    this.#db = db;
    this.#writer = writer;
    this.#faults = faults;
    this.#announcer = announcer;
    this.#unattended = unattended;
    this.analysis = new Restartable(() => spawnProcess('screening'), storeCallsOf(db, examinations));
  }

  /** Starts the process and loads the models now, so that the first patient does not wait for either. */
  warmUp(benches = listWatchedBenches(this.#db)): void {
    const loading = benches.map(({ modelId }) => this.analysis.calls.prepare(modelId));
    void Promise.allSettled(loading);
  }

  jobOf(sample: SampleRow): SampleJob {
    return jobOfSample(this.#db, sample, this.#unattended);
  }

  get isBusy(): boolean {
    return this.#batch !== null;
  }

  wake(): void {
    if (this.#batch || this.#closed) return;
    const jobs = this.#nextJobs();
    if (jobs.length === 0) return;
    this.#batch = this.#screen(jobs).then(() => {
      this.#batch = null;
      this.wake();
      this.#announcer.announce();
    });
  }

  /** Gives the samples that failed another chance. */
  retry(): void {
    this.#failed.clear();
    this.wake();
  }

  /** Resolves once this sample, or every sample, has its result. */
  async screened(sampleId?: number): Promise<void> {
    const isDone = (): boolean => {
      if (sampleId === undefined) return false;
      const { revision, screenedRevision } = getSample(this.#db, sampleId);
      return revision === screenedRevision;
    };
    for (this.wake(); this.#batch && !isDone();) await this.#batch;
    if (this.#closed) throw new Error('The station is closed.');
    const [failure] = sampleId === undefined ? this.#failed.values() : [this.#failed.get(sampleId)];
    if (failure && !isDone()) throw failure.error;
  }

  close(): void {
    this.#closed = true;
    this.analysis.close();
  }

  #nextJobs(): SampleJob[] {
    const jobs: SampleJob[] = [];
    let scans = 0;
    for (const sample of unscreenedSamples(this.#db, BATCH_SAMPLES + this.#failed.size)) {
      if (this.#failed.get(sample.id)?.revision === sample.revision) continue;
      const job = this.jobOf(sample);
      scans += job.inputs.scans.length;
      if (jobs.push(job) === BATCH_SAMPLES || scans >= BATCH_SCANS) break;
    }
    return jobs;
  }

  async #screen(jobs: SampleJob[], attempt = 1): Promise<void> {
    try {
      const verdicts = await this.analysis.calls.screen(jobs);
      await this.#writer.log.makeRoom();
      this.#record(jobs, verdicts);
    } catch (error) {
      if (this.#closed) return;
      if (attempt === ATTEMPTS) return this.#giveUp(jobs, error);
      await setTimeout(RETRY_MS * attempt);
      // One by one, in case one of them is the cause.
      for (const job of jobs) await this.#screen([job], attempt + 1);
    }
  }

  #record(jobs: SampleJob[], verdicts: Verdict[]): void {
    this.#writer.changeInStream(() => jobs.forEach((job, i) => recordResult(this.#db, job, verdicts[i])));
    for (const { sample } of jobs) this.#failed.delete(sample.id);
    if (this.#failed.size === 0) this.#faults.set('screening', null);
  }

  #giveUp(jobs: SampleJob[], error: unknown): void {
    for (const { sample } of jobs) this.#failed.set(sample.id, { revision: sample.revision, error });
    this.#faults.watchInBackground('screening', Promise.reject(error as Error));
  }
}
