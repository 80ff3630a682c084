import type { CallName, CallOutput, ParsedInput } from '../../../src-shared/api/contract.ts';
import type { backupFileCalls } from '../../../src-shared/api/records.ts';
import type { linkCalls, seatCalls } from '../../../src-shared/api/seats.ts';
import type { demoCalls, hostCalls } from '../../../src-shared/api/station.ts';
import type { Caller } from './caller.ts';

export type HostCallName = keyof typeof hostCalls | keyof typeof linkCalls;
export type WorkspaceCallName = keyof typeof demoCalls | keyof typeof backupFileCalls | keyof typeof seatCalls;
export type StationCallName = Exclude<CallName, HostCallName | WorkspaceCallName>;

type Named<Pattern> = Extract<CallName, Pattern extends `${infer Group}.*` ? `${Group}.${string}` : Pattern>;

/** What answers these calls. `bench.*` stands for every call of that group. */
export type Handlers<Pattern extends CallName | `${string}.*`> = {
  [Name in Named<Pattern>]: (input: ParsedInput<Name>, caller: Caller) => CallOutput<Name> | Promise<CallOutput<Name>>;
};
