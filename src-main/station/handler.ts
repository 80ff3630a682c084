import type { CallName, CallOutput, ParsedInput } from '../../src-shared/api/contract.ts';
import type { demoCalls, hostCalls } from '../../src-shared/api/station.ts';
import type { Station } from './station.ts';

export type HostCallName = keyof typeof hostCalls;
export type StationCallName = Exclude<CallName, HostCallName | keyof typeof demoCalls>;

export type HandlersOf<Context, Names extends CallName> = {
  [Name in Names]: (context: Context, input: ParsedInput<Name>) => CallOutput<Name> | Promise<CallOutput<Name>>;
};

export type Handlers = HandlersOf<Station, StationCallName>;
