import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useMutation,
  type UseMutationResult,
  useQueries,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { CallInput, CallName, CallOutput } from '../../src-shared/api/contract.ts';
import type { StationStatus } from '../../src-shared/api/station.ts';
import type { Spectrum } from '../../src-shared/spectrum/spectrum.ts';
import { ask, whenUserActs } from './client.ts';
import { createRefresher } from './refresh.ts';

/** Reading a large file again at every change in the station would never end. The import itself checks afresh. */
export const IMPORT_PREVIEW = 'import preview';

/** Calls whose answer to one input never changes, and so is never asked for again. */
const UNCHANGING: ReadonlySet<unknown> = new Set<CallName | typeof IMPORT_PREVIEW>([
  IMPORT_PREVIEW,
  'spectra.get',
  'inbox.plot',
  'results.compare',
  'results.explain',
  'host.describe',
  'cohorts.rows',
  'cohorts.spectrum',
  'cohorts.explore',
  'cohorts.columns',
  'models.tolerances',
  'recipes.catalogue',
  'recipes.preview',
  'training.answer',
  'transfer.standards',
]);

/** Calls that tell the operator what to do, and so follow every change at once. */
const URGENT: ReadonlySet<unknown> = new Set<CallName>(['bench.list', 'bench.get', 'session.get', 'station.status']);

export const queryClient = new QueryClient({
  defaultOptions: {
    // By default the library pauses on a PC with no network, which is where Amide lives.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

const { refresh, endRests } = createRefresher(queryClient, ({ queryKey }) => URGENT.has(queryKey[0]));
whenUserActs(endRests);

export function refreshAnswers(): void {
  queryClient
    .getQueryCache()
    .findAll({ predicate: ({ queryKey }) => !UNCHANGING.has(queryKey[0]) })
    .forEach(refresh);
}

function callOptions<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | null,
): Omit<UseQueryOptions<CallOutput<Name>>, 'select'> {
  return {
    queryKey: [name, input],
    queryFn: input === null ? skipToken : () => ask(name, input),
    staleTime: UNCHANGING.has(name) ? Infinity : 0,
  };
}

/**
 * A call's answer, kept up to date; a null input waits. `keepPrevious` holds the last answer while a search is typed:
 * never use it for one patient's data, which would then show under another's name.
 */
export function useCall<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | null,
  { keepPrevious = false } = {},
): UseQueryResult<CallOutput<Name>> {
  return useQuery({ ...callOptions(name, input), placeholderData: keepPrevious ? keepPreviousData : undefined });
}

/** One part of the station's status. The whole changes with every file, and would redraw its reader each time. */
export function useStatus<Key extends keyof StationStatus>(key: Key): StationStatus[Key] | undefined {
  return useQuery({ ...callOptions('station.status', {}), select: (status) => status[key] }).data;
}

/** For a form: `mutate()` runs it, and `error` and `isPending` say how it went. */
export function useAction<Input = void, Output = unknown>(
  run: (input: Input) => Promise<Output>,
): UseMutationResult<Output, Error, Input> {
  return useMutation({ mutationFn: run });
}

const dataOf = <Data>(answers: UseQueryResult<Data>[]): (Data | undefined)[] => answers.map(({ data }) => data);

/** In the order asked for, each undefined until it has arrived. The array changes only when an answer does. */
export function useCalls<Name extends CallName>(
  name: Name,
  inputs: readonly CallInput<Name>[],
): (CallOutput<Name> | undefined)[] {
  return useQueries({ queries: inputs.map((input) => callOptions(name, input)), combine: dataOf<CallOutput<Name>> });
}

export function useSpectra(readingIds: readonly number[]): (Spectrum | undefined)[] {
  return useCalls(
    'spectra.get',
    readingIds.map((readingId) => ({ readingId })),
  );
}
