import { EventEmitter } from 'node:events';
import type { z } from 'zod';
import { type CallName, contract, type Reply, type StationEvent } from '../../src-shared/api/contract.ts';
import type { PresetId } from '../../src-shared/quality/protocols.ts';
import { isRefusal, Refusal } from '../../src-shared/refusal.ts';
import { requireAccess } from './calls/access.ts';
import { describeFault } from './status/faults.ts';
import type { HandlersOf, HostCallName } from './calls/handler.ts';
import { handlers } from './handlers.ts';
import { type Restore, restoreBackup } from './backups/restore.ts';
import { openBackupForReview, removeReviewedCopy } from './backups/review-backup.ts';
import { Station, type StationOptions } from './station.ts';

export type HostHandlers = HandlersOf<Station, HostCallName>;

function describeProblem({ issues: [{ path, message }] }: z.ZodError): string {
  return path.length > 0 ? `${message} (${path.join(' › ')})` : message;
}

/**
 * What a window talks to, through either host. It checks every message, and hands it to the real station or to a
 * guest: the simulated station, or a backup under review. The real one goes on taking files while a guest is shown.
 */
export class Workspace extends EventEmitter<{ event: [StationEvent] }> {
  /** Another after a restore. */
  station: Station;
  readonly #handlers: HandlersOf<Station, CallName>;
  #guest: Station | null = null;
  #openingDemo: Promise<void> | null = null;
  #isOpeningBackup = false;

  constructor(options: StationOptions, host: HostHandlers) {
    super();
    this.#handlers = {
      ...handlers,
      ...host,
      'demo.start': (_, { protocol }) =>
        (this.#openingDemo ??= this.#startDemo(protocol).finally(() => (this.#openingDemo = null))),
      'demo.stop': () => this.#show(null),
      'backups.restore': ({ actor }, input) => this.#withBackup(() => this.#restore({ ...input, actor })),
      'backups.review': (_, input) =>
        this.#withBackup(async () => this.#show(this.#relay(await openBackupForReview(options, input)))),
      'backups.stopReviewing': ({ options }) => (options.reviewing ? this.#show(null) : undefined),
    };
    this.station = this.#open(options);
    removeReviewedCopy(options);
  }

  /** Never fails: what went wrong is in the reply. */
  async answer(name: unknown, input: unknown): Promise<Reply> {
    try {
      return { outcome: 'answered', value: await this.#dispatch(name, input) };
    } catch (error) {
      if (!isRefusal(error)) this.station.faults.log(String(name), error);
      return { outcome: isRefusal(error) ? 'refused' : 'fault', message: describeFault(error) };
    }
  }

  close(): void {
    this.#closeGuest();
    this.station.close();
  }

  #dispatch(name: unknown, input: unknown): unknown {
    if (typeof name !== 'string' || !Object.hasOwn(contract, name)) throw new Refusal('There is no such call.');
    const station = this.#guest ?? this.station;
    requireAccess(station, name as CallName);
    const parsed = contract[name as CallName].input.safeParse(input);
    if (!parsed.success) throw new Refusal(describeProblem(parsed.error));
    const handler = this.#handlers[name as CallName] as (station: Station, input: unknown) => unknown;
    return station.session.answer(() => handler(station, parsed.data));
  }

  async #startDemo(protocol: PresetId): Promise<void> {
    if (this.#guest) this.#show(null);
    const { openDemo } = await import('./demo/demo.ts');
    this.#show(this.#relay(await openDemo(this.station.options, protocol)));
  }

  #open(options: StationOptions): Station {
    const station = this.#relay(new Station(options));
    try {
      station.start();
      return station;
    } catch (error) {
      station.close();
      throw error;
    }
  }

  async #withBackup(work: () => Promise<void>): Promise<void> {
    if (this.#isOpeningBackup) throw new Refusal('A backup is being opened already.');
    this.#isOpeningBackup = true;
    await work().finally(() => (this.#isOpeningBackup = false));
  }

  async #restore(restore: Restore): Promise<void> {
    const { options } = this.station;
    let isStopped = false;
    try {
      await restoreBackup(options, restore, () => {
        isStopped = true;
        this.station.close();
      });
    } finally {
      if (isStopped) {
        this.station = this.#open(options);
        this.#show(null);
      }
    }
  }

  #closeGuest(): void {
    this.#guest?.close();
    if (this.#guest?.options.reviewing) removeReviewedCopy(this.station.options);
  }

  #show(guest: Station | null): void {
    this.#closeGuest();
    this.#guest = guest;
    this.emit('event', { type: 'switched' });
    if (guest) this.station.stepAside(guest.options.simulated ? 'The simulation was started.' : 'A backup was opened.');
  }

  #relay(station: Station): Station {
    return station.on('changed', () => this.emit('event', { type: 'changed' }));
  }
}
