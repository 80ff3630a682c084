import type { Query, QueryClient } from '@tanstack/react-query';

/** A query rests for this many times as long as its last answer took, which leaves the station free for intake. */
const REST_FACTOR = 5;
const LONGEST_REST_MS = 5000;

interface Refresher {
  /** Asks a query again: at once if it is urgent, and otherwise when it has rested. */
  refresh: (query: Query) => void;
  /** The user has done something, and must not wait to see what came of it. */
  endRests: () => void;
}

/**
 * An answer already on its way may predate the change; cancelling it would starve the window during a backlog, so it is
 * left to arrive and then asked for once more.
 */
export function createRefresher(client: QueryClient, isUrgent: (query: Query) => boolean): Refresher {
  const overtaken = new WeakSet<Query>();
  const askedAt = new Map<Query, number>();
  const rests = new Map<Query, ReturnType<typeof setTimeout>>();

  function refresh(query: Query): void {
    if (query.state.fetchStatus === 'fetching' || rests.has(query)) return void overtaken.add(query);
    query.invalidate();
    // A failure reaches the screen through the query's own state.
    if (query.isActive()) query.fetch().catch(() => {});
  }

  function stopResting(query: Query): void {
    clearTimeout(rests.get(query));
    rests.delete(query);
  }

  function wake(query: Query): void {
    stopResting(query);
    if (overtaken.delete(query)) queueMicrotask(() => refresh(query));
  }

  function rest(query: Query): void {
    const start = askedAt.get(query);
    if (start === undefined) return wake(query);
    askedAt.delete(query);
    const length = Math.min(REST_FACTOR * (performance.now() - start), LONGEST_REST_MS);
    rests.set(
      query,
      setTimeout(() => wake(query), length),
    );
  }

  client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated') return;
    const { query, action } = event;
    if (action.type === 'fetch') {
      stopResting(query);
      overtaken.delete(query);
      if (!isUrgent(query)) askedAt.set(query, performance.now());
    } else if (query.state.fetchStatus === 'idle' && !rests.has(query)) rest(query);
  });

  function endRests(): void {
    askedAt.clear();
    [...rests.keys()].forEach(wake);
  }
  return { refresh, endRests };
}
