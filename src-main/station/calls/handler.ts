import type { CallName, CallOutput, ParsedInput } from '../../../src-shared/api/contract.ts';
import type { backupFileCalls } from '../../../src-shared/api/records.ts';
import type { demoCalls, hostCalls } from '../../../src-shared/api/station.ts';
import type { Station } from '../station.ts';

export type HostCallName = keyof typeof hostCalls;
export type StationCallName = Exclude<CallName, HostCallName | keyof typeof demoCalls | keyof typeof backupFileCalls>;

export type HandlersOf<Context, Names extends CallName> = {
  [Name in Names]: (context: Context, input: ParsedInput<Name>) => CallOutput<Name> | Promise<CallOutput<Name>>;
};

export type Handlers = HandlersOf<Station, StationCallName>;
