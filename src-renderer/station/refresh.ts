import type { Query, QueryClient } from '@tanstack/react-query';

/**
 * Gives a function that asks a query again. An answer already on its way may predate the change; cancelling it would
 * starve the window during a backlog, so it is left to arrive and then asked for once more.
 */
export function createRefresher(client: QueryClient): (query: Query) => void {
  const overtaken = new WeakSet<Query>();

  function refresh(query: Query): void {
    if (query.state.fetchStatus === 'fetching') overtaken.add(query);
    else void client.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }

  client.getQueryCache().subscribe(({ query }) => {
    if (query.state.fetchStatus === 'idle' && overtaken.delete(query)) queueMicrotask(() => refresh(query));
  });
  return refresh;
}
