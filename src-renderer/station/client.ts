import { useEffect, useEffectEvent } from 'react';
import type { CallInput, CallName, CallOutput, StationEvent, Transport } from '../../src-shared/api/contract.ts';
import { Refusal } from '../../src-shared/refusal.ts';
import { toast } from '../ui/toasts.tsx';
import { browserTransport } from './browser-transport.ts';

const transport = (window as { amide?: Transport }).amide ?? browserTransport();

let afterAction = (): void => {};

export function whenUserActs(listener: () => void): void {
  afterAction = listener;
}

/** For what the user does. */
export function call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  return ask(name, input).finally(afterAction);
}

/** For what the window does by itself. */
export async function ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>> {
  const reply = await transport.call(name, input);
  if (reply.outcome === 'answered') return reply.value as CallOutput<Name>;
  throw reply.outcome === 'refused' ? new Refusal(reply.message) : new Error(reply.message);
}

/** For an action with no form of its own to show an error in: a failure becomes a toast. */
export function attempt(action: Promise<unknown>, success?: string): void {
  action.then(
    () => success && toast(success),
    (error: Error) => toast(error.message, { tone: 'bad' }),
  );
}

export function useStationEvents(listener: (event: StationEvent) => void): void {
  const tell = useEffectEvent(listener);
  useEffect(() => transport.subscribe((event) => tell(event)), []);
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
