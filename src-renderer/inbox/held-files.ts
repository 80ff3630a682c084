import type { InboxItem } from '../../src-shared/api/inbox.ts';
import { useCall } from '../station/queries.ts';

/** The page, followed by the held files that arrivals have pushed off it, for as long as those still wait. */
export function usePageWithHeld(
  page: { total: number; items: InboxItem[] } | undefined,
  held: InboxItem[],
): InboxItem[] {
  const { total = 0, items = [] } = page ?? {};
  const listed = new Set(items.map(({ id }) => id));
  const missing = new Map(
    held.filter(({ id }) => total > listed.size && !listed.has(id)).map((item) => [item.id, item]),
  );
  const { data: waiting } = useCall('inbox.get', missing.size > 0 ? { ids: [...missing.keys()] } : null);
  return [...items, ...(waiting ?? missing.values())];
}
