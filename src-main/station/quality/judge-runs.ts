import { deviation, mean } from 'd3-array';
import { BASELINE_RUNS } from '../../../src-shared/api/counts.ts';
import type { ControlRun } from '../../../src-shared/api/quality.ts';
import { asSentences } from '../../../src-shared/format.ts';
import { brokenRule, RULE_MEANINGS } from '../../../src-shared/quality/westgard.ts';
import { correctiveActions, runsOnBench, type StoredRun } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import { getModel } from '../../store/models.ts';
import { getResult, toOutcome } from '../../store/results.ts';

/** Controls measured within this of each other belong to one run. */
const SAME_RUN_MS = 3 * 3_600_000;

type Judgement = Pick<ControlRun, 'verdict' | 'cause'>;

interface Chart {
  firstScores: number[];
  baseline: ControlRun['baseline'];
  /** Since the last rejection, after which the fault is taken to be mended. */
  zScores: number[];
}

const PASSED: Judgement = { verdict: 'passed', cause: '' };
const failed = (cause: string): Judgement => ({ verdict: 'failed', cause });

export const isGood = ({ verdict }: Judgement): boolean => verdict === 'passed' || verdict === 'warning';

function judgeOutcome(db: Database, run: StoredRun, positiveOf: (modelId: number) => string): Judgement {
  const { kind, status, call, modelId, resultId, expectedClass } = run;
  if (resultId === null) return { verdict: 'unjudged', cause: 'It is still being measured.' };
  if (status === 'invalid') return failed(asSentences(toOutcome(getResult(db, resultId)).reasons));
  if (kind === 'blank') return PASSED;
  if (modelId === null) return { verdict: 'unjudged', cause: 'No model was there to judge it.' };
  if (call === null) return failed(`It was ${status}.`);
  const isExpected = expectedClass ? call === expectedClass : (call === positiveOf(modelId)) === (kind === 'positive');
  return isExpected ? PASSED : failed(`It was called ${call}.`);
}

function addToBaseline(chart: Chart, score: number): void {
  chart.firstScores.push(score);
  const spread = chart.firstScores.length >= BASELINE_RUNS && deviation(chart.firstScores);
  if (spread) chart.baseline = { mean: mean(chart.firstScores) ?? 0, deviation: spread };
}

/** Every control run on a bench, oldest first. A verdict rests on earlier runs alone, so later ones never change it. */
export function judgeRuns(db: Database, benchId: number): ControlRun[] {
  const actions = correctiveActions(db);
  const charts = new Map<string, Chart>();
  const latest = new Map<string, { time: number; z: number }>();
  const positives = new Map<number, string>();
  const positiveOf = (id: number): string => {
    const positive = positives.get(id) ?? getModel(db, id).positive;
    positives.set(id, positive);
    return positive;
  };

  function judge(run: StoredRun, chart: Chart): Judgement {
    const { key, time, score } = run;
    const outcome = judgeOutcome(db, run, positiveOf);
    // Taking a run's scans away undoes a pass, and never a failure.
    if (isGood(outcome) && !run.isCurrent) return { verdict: 'unjudged', cause: 'Its scans have changed since.' };
    if (!isGood(outcome) || score === null) return outcome;
    if (!chart.baseline) {
      addToBaseline(chart, score);
      return outcome;
    }
    const z = (score - chart.baseline.mean) / chart.baseline.deviation;
    const others = [...latest].filter(([other, last]) => other !== key && time - last.time < SAME_RUN_MS);
    chart.zScores.push(z);
    latest.set(key, { time, z });
    const rule = brokenRule(
      chart.zScores,
      others.map(([, last]) => last.z),
    );
    if (!rule) return outcome;
    return { verdict: rule === '1-2s' ? 'warning' : 'failed', cause: `Rule ${rule}: ${RULE_MEANINGS[rule]}.` };
  }

  return runsOnBench(db, benchId).map((run) => {
    const { sampleId, code, kind, lot, time, status, call, score, modelVersion } = run;
    const chartKey = `${run.controlId} ${run.modelId}`;
    const chart = charts.get(chartKey) ?? { firstScores: [], baseline: null, zScores: [] };
    charts.set(chartKey, chart);
    const { baseline } = chart;
    const judgement = judge(run, chart);
    if (judgement.verdict === 'failed') {
      chart.zScores = [];
      latest.clear();
    }
    const facts = { sampleId, code, kind, lot, time, status: status ?? 'waiting', call, score, modelVersion };
    return { ...facts, ...judgement, chart: chartKey, baseline, action: actions.get(sampleId) ?? null };
  });
}
