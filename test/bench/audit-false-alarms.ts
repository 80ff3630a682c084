// npx node test/bench/audit-false-alarms.ts: how often the confounder audit flags a simulated cohort that has none.
import { range } from 'd3-array';
import { auditConfounders } from '../../src-shared/learn/audit/confounder-audit.ts';
import { numberRows } from '../../src-shared/learn/validation/study.ts';
import { PRESET_IDS } from '../../src-shared/quality/protocols.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';

const SEEDS = 40;
const SEPARATIONS = [0, 3, 5, 8];

for (const protocol of PRESET_IDS) {
  const alarms = range(SEEDS).flatMap((seed) => {
    const cohort = simulateCohort({ protocol, patients: 40, seed, separation: SEPARATIONS[seed % SEPARATIONS.length] });
    const random = seededRandom(seed);
    const draw = () => ({ operator: random() < 0.5 ? 'A' : 'B', date: `2024-03-${10 + Math.floor(10 * random())}` });
    const extras = new Map(cohort.rows.map(({ patient }) => [patient, draw()]));
    const rows = cohort.rows.map((row) => ({ ...row, extras: extras.get(row.patient) }));
    return auditConfounders({ ...cohort, rows }, numberRows(cohort, []).patients, random)
      .filter(({ flagged }) => flagged)
      .slice(0, 1);
  });
  console.log(`${protocol}: ${alarms.length} of ${SEEDS} flagged`, ...alarms.map(({ source }) => source));
}
