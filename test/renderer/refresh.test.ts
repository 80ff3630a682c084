import { QueryClient, QueryObserver } from '@tanstack/react-query';
import fc from 'fast-check';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createRefresher } from '../../src-renderer/station/refresh.ts';

it('shows every answer that arrives and ends on the latest, however changes and answers interleave', async () => {
  const events = fc.array(fc.constantFrom('change', 'answer'), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(events, async (order) => {
      const client = new QueryClient();
      const refresh = createRefresher(client);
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
