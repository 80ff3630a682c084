import { closeDay } from './close-day.ts';
import { must } from './model.ts';
import { BENCH_STEPS } from './steps/bench.ts';
import { CORRECTION_STEPS } from './steps/corrections.ts';
import { INBOX_STEPS } from './steps/inbox.ts';
import { REVIEW_STEPS } from './steps/review.ts';
import { bringOutbox, SURROUNDING_STEPS } from './steps/surroundings.ts';
import { diceOf, Week } from './week.ts';

export const DAYS_A_WEEK = 4;
const STEPS = { ...BENCH_STEPS, ...CORRECTION_STEPS, ...INBOX_STEPS, ...REVIEW_STEPS, ...SURROUNDING_STEPS, closeDay };
const WEIGHTS = {
  ...{ measure: 12, measureAgain: 10, goOnDrying: 3, control: 2, copy: 7, takeOff: 1, barcode: 1 },
  ...{
    exclude: 5,
    reassign: 9,
    swap: 5,
    countAgain: 4,
    undoLater: 6,
    changeDetails: 1,
    merge: 1,
    fixInbox: 8,
    restoreLater: 2,
  },
  ...{ release: 6, reject: 3, takeBackRejection: 2, askRepeat: 4, finish: 2 },
  ...{ importWorklist: 3, clearWorklist: 3, restoreWorklist: 2, changeOutbox: 4, restart: 1, wait: 3 },
};
const URN = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

/** Each step is a name and the seed of its own choices, so that it still means something once others are left out. */
export function planWeek(seed) {
  const dice = diceOf(seed);
  const day = () => ['measure', ...Array.from({ length: 3 + dice.below(12) }, () => dice.pick(URN)), 'closeDay'];
  return Array.from({ length: DAYS_A_WEEK }, day).flatMap((names) => names.map((name) => `${name}:${dice.below(1e6)}`));
}

/** Answers null, or the broken rule with the steps and the story that led to it. */
export async function play(steps, tally = {}) {
  const week = new Week(tally);
  let played = 0;
  try {
    week.day = 1;
    for (const step of steps) {
      played++;
      const [name, seed] = step.split(':');
      await STEPS[name](week, diceOf(Number(seed)));
      if (name === 'closeDay') week.day++;
    }
    await bringOutbox(week);
    const problems = week.lab.verify();
    must(problems.length === 0, `verify: ${problems.join(' ')}`);
    return null;
  } catch (error) {
    return { error, steps: steps.slice(0, played), story: week.story };
  } finally {
    week.lab.close();
  }
}

const ruleOf = ({ error }) => error.message.split('\n')[0].replace(/\S*\d\S*|null/g, '');

/** Leaves out ever shorter runs of steps, for as long as the same rule breaks. */
export async function shrink(failure) {
  for (let size = failure.steps.length >> 1; size >= 1; size >>= 1) {
    for (let end = failure.steps.length; end > 0; end -= size) {
      const shorter = await play(failure.steps.toSpliced(Math.max(0, end - size), size));
      if (shorter && ruleOf(shorter) === ruleOf(failure)) failure = shorter;
      end = Math.min(end, failure.steps.length + size);
    }
  }
  return failure;
}

export function describeFailure({ error, steps, story }) {
  const cause = error.constructor.name === 'BrokenRule' ? error.message : error.stack;
  return [...story, '', cause, `To play it again: npm run check:days -- ${steps.join(' ')}`].join('\n');
}
