import { parseArgs } from 'node:util';
import { DAYS_A_WEEK, describeFailure, planWeek, play, shrink } from './play.ts';

const { values, positionals: steps } = parseArgs({
  allowPositionals: true,
  options: {
    days: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    'keep-going': { type: 'boolean' },
  },
});

async function playDays() {
  const [tally, startedAt] = [{}, Date.now()];
  let [passed, isStopped] = [0, false];
  process.once('SIGINT', () => (isStopped = true));
  const progress = () => `${passed} days passed in ${Math.round((Date.now() - startedAt) / 1000)} s`;
  for (let week = 0; week * DAYS_A_WEEK < Number(values.days) && !isStopped; week++) {
    const seed = Number(values.seed) + week;
    const failure = await play(planWeek(seed), tally);
    if (!failure) {
      passed += DAYS_A_WEEK;
      if (passed % 500 === 0) console.log(progress());
      continue;
    }
    process.exitCode = 1;
    console.log(`Seed ${seed}: ${failure.error.message}`);
    if (values['keep-going']) continue;
    console.log(describeFailure(await shrink(failure)));
    return;
  }
  console.table(Object.fromEntries(Object.entries(tally).sort()));
  const { user, system } = process.cpuUsage();
  console.log(`${progress()}, with ${Math.round((user + system) / 1e6)} s of CPU.`);
}

async function replay() {
  const failure = await play(steps);
  console.log(failure ? describeFailure(failure) : 'It passes.');
  process.exitCode = failure ? 1 : 0;
}

await (steps.length > 0 ? replay() : playDays());
