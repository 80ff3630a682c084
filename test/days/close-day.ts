import { MINUTE } from './lab.ts';
import { must } from './model.ts';
import { answer, fixInbox, waitingItems } from './steps/inbox.ts';
import { finishSample, rowsOf, sign } from './steps/review.ts';
import { waitFor } from './steps/surroundings.ts';

const MOST_ANSWERS = 4;

/** Shows that there is no dead end: whatever the day has left, the Inbox empties and every sample gets signed. */
export async function closeDay(week, dice) {
  const isWaiting = () => [...week.record.readings.values()].some(({ state }) => state === 'waiting');
  for (let i = 0; i < MOST_ANSWERS && isWaiting(); i++) await fixInbox(week, dice);
  if (isWaiting()) await answer(week, await waitingItems(week), { action: 'dismiss', reason: 'For a test.' });
  must(!isWaiting(), 'The Inbox cannot be emptied.');

  for (const row of await rowsOf(week, 'to-review')) if (row.obstacle) await finishSample(week, row);
  for (const row of await rowsOf(week, 'to-review')) {
    const hasScans = week.record.countedOfSample(row.id).length > 0;
    must(!hasScans || row.obstacle === null, `Sample ${row.id} is finished, and cannot be released: ${row.obstacle}`);
    await sign(week, row, hasScans ? 'released' : 'rejected', { mayBeRefused: false });
  }
  for (const { id, review, isControl } of week.record.listed)
    must(isControl || ['released', 'rejected', 'withdrawn'].includes(review), `Sample ${id} stays ${review}.`);

  const morning = new Date(week.lab.now).setHours(24 + 7, 0, 0, 0);
  await waitFor(week, Math.round((morning - week.lab.now) / MINUTE));
}
