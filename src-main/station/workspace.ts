import { EventEmitter } from 'node:events';
import type { z } from 'zod';
import { type CallName, contract, type Reply, type StationEvent } from '../../src-shared/api/contract.ts';
import type { PresetId } from '../../src-shared/quality/protocols.ts';
import { isRefusal, Refusal } from '../../src-shared/refusal.ts';
import { requireAccess } from './accounts/access.ts';
import { describeFault } from './faults.ts';
import type { HandlersOf, HostCallName } from './handler.ts';
import { handlers } from './handlers.ts';
import { Station, type StationOptions } from './station.ts';

export type HostHandlers = HandlersOf<Station, HostCallName>;

function describeProblem({ issues: [{ path, message }] }: z.ZodError): string {
  return path.length > 0 ? `${message} (${path.join(' › ')})` : message;
}

/**
 * What a window talks to, through either host. It checks every message, and hands it to the real station or to the
 * simulated one. The real one goes on taking files while the other is shown.
 */
export class Workspace extends EventEmitter<{ event: [StationEvent] }> {
  readonly station: Station;
  readonly #handlers: HandlersOf<Station, CallName>;
  #demo: Station | null = null;
  #openingDemo: Promise<void> | null = null;

  constructor(options: StationOptions, host: HostHandlers) {
    super();
    this.#handlers = {
      ...handlers,
      ...host,
      'demo.start': (_, { protocol }) =>
        (this.#openingDemo ??= this.#startDemo(protocol).finally(() => (this.#openingDemo = null))),
      'demo.stop': () => this.#show(null),
    };
    this.station = this.#relay(new Station(options));
    this.station.start();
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
    this.#demo?.close();
    this.station.close();
  }

  #dispatch(name: unknown, input: unknown): unknown {
    if (typeof name !== 'string' || !Object.hasOwn(contract, name)) throw new Refusal('There is no such call.');
    const station = this.#demo ?? this.station;
    requireAccess(station, name as CallName);
    const parsed = contract[name as CallName].input.safeParse(input);
    if (!parsed.success) throw new Refusal(describeProblem(parsed.error));
    const handler = this.#handlers[name as CallName] as (station: Station, input: unknown) => unknown;
    return station.session.answer(() => handler(station, parsed.data));
  }

  async #startDemo(protocol: PresetId): Promise<void> {
    if (this.#demo) this.#show(null);
    const { openDemo } = await import('./demo/demo.ts');
    this.#show(this.#relay(await openDemo(this.station.options, protocol)));
  }

  #show(demo: Station | null): void {
    this.#demo?.close();
    this.#demo = demo;
    // Whoever leaves the simulation may not be the one who started it.
    if (demo) this.station.session.lock('The simulation was started.');
    this.emit('event', { type: 'switched' });
  }

  #relay(station: Station): Station {
    return station.on('changed', () => this.emit('event', { type: 'changed' }));
  }
}
