import { QueryClient, QueryObserver } from '@tanstack/react-query';
import fc from 'fast-check';
import { setImmediate as turn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createRefresher } from '../../src-renderer/station/refresh.ts';

it('shows every answer that arrives and ends on the latest, however changes and answers interleave', async () => {
  const events = fc.array(fc.constantFrom('change', 'answer'), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(events, async (order) => {
      const client = new QueryClient();
      const { refresh } = createRefresher(client, () => true);
      let revision = 0;
      const asked = [];
      const queryFn = () => new Promise((resolve) => asked.push({ resolve, revision }));
      const observer = new QueryObserver(client, { queryKey: ['status'], queryFn });
      const stop = observer.subscribe(() => {});

      async function answer() {
        const question = asked.shift();
        question.resolve(question.revision);
        await turn();
        expect(observer.getCurrentResult().data).toBe(question.revision);
      }
      for (const event of order) {
        if (event === 'change') {
          revision++;
          refresh(observer.getCurrentQuery());
        } else if (asked.length > 0) await answer();
        expect(asked.length).toBeLessThanOrEqual(1);
      }
      while (asked.length > 0) await answer();

      expect(observer.getCurrentResult().data).toBe(revision);
      stop();
      client.clear();
    }),
  );
});

describe('a query that takes 100 ms', () => {
  /** Answers the number of changes that there had been when it was asked. */
  async function slowQuery({ urgent = false } = {}) {
    vi.useFakeTimers();
    const client = new QueryClient();
    const { refresh, endRests } = createRefresher(client, () => urgent);
    let changes = 0;
    const queryFn = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 100, changes)));
    const observer = new QueryObserver(client, { queryKey: ['list'], queryFn });
    const stop = observer.subscribe(() => {});
    onTestFinished(() => void vi.useRealTimers());
    await vi.advanceTimersByTimeAsync(100);
    const change = () => {
      changes++;
      refresh(observer.getCurrentQuery());
    };
    return { change, endRests, stop, queryFn, shown: () => observer.getCurrentResult().data };
  }

  it('takes a sixth of the time during a stream of changes, and ends on the last', async () => {
    const { change, queryFn, shown } = await slowQuery();
    for (let count = 0; count < 150; count++) {
      change();
      await vi.advanceTimersByTimeAsync(40);
    }
    expect(queryFn).toHaveBeenCalledTimes(1 + 6000 / 600);
    await vi.advanceTimersByTimeAsync(600);
    expect(shown()).toBe(150);
  });

  it('does not rest if it is urgent', async () => {
    const { change, shown } = await slowQuery({ urgent: true });
    change();
    await vi.advanceTimersByTimeAsync(100);
    expect(shown()).toBe(1);
  });

  it.each([
    ['change', 'endRests'],
    ['endRests', 'change'],
  ])('does not rest after the user has acted (%s, then %s)', async (...steps) => {
    const query = await slowQuery();
    for (const step of steps) query[step]();
    await vi.advanceTimersByTimeAsync(100);
    expect(query.shown()).toBe(1);
  });

  it('is not asked again once nothing shows it', async () => {
    const { change, stop, queryFn } = await slowQuery();
    change();
    stop();
    await vi.advanceTimersByTimeAsync(1000);
    expect(queryFn).toHaveBeenCalledTimes(1);
  });
});
