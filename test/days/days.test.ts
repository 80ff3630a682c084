import { expect, test } from 'vitest';
import { describeFailure, planWeek, play, shrink } from './play.ts';

const WEEKS = 15;
/** Each of these must really happen, or the run would be passing on refusals. */
const ESSENTIALS = [
  ...['scan', 'drying scan', 'barcode', 'copy', 'import worklist', 'restart', 'inbox: assign', 'ask for a repeat'],
  ...['exclude', 'reassign', 'swap', 'undo exclude', 'undo reassign', 'undo swap'],
  ...['release', 'amend', 'reject', 'withdraw', '(message delivered)'],
];

test('random days keep every rule of the reference model', async () => {
  const tally = {};
  for (let seed = 1; seed <= WEEKS; seed++) {
    const failure = await play(planWeek(seed), tally);
    if (failure) expect.fail(describeFailure(await shrink(failure)));
  }
  expect(ESSENTIALS.filter((kind) => !tally[kind]?.['took effect'])).toEqual([]);
});
