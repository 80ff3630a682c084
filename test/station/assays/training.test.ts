import { afterEach, describe, expect, it, vi } from 'vitest';
import { spawnNodeProcess } from '../../../src-main/analysis/processes/channel.ts';
import { PRESET_PROTOCOLS } from '../../../src-shared/quality/protocols.ts';
import { cohortOf, cohortTable } from '../../support/cohorts.ts';
import { openStation, until } from '../../support/station.ts';
import { bandRows } from '../../support/steps.ts';
import {
  auditActions,
  finishQueue,
  importCohort,
  modelsOf,
  QUICK_RECIPE,
  trainModel,
} from '../../support/workbench.ts';

const ENDLESS = { name: 'endless', steps: [], classifier: { type: 'random-forest', trees: 2000 } };
const tableOf = (options) => ({ 'bands.csv': cohortTable(cohortOf(bandRows({ effect: 1, ...options }))) });

let desk;
afterEach(() => desk.close());

/** `sabotage.left` is how many more times the training process dies as it is given a job. */
async function setUp({ range = [800, 4000], cohort } = {}) {
  const sabotage = { left: 0, alive: 0 };
  const spawnProcess = (name) => {
    const child = spawnNodeProcess(name);
    sabotage.alive++;
    child.onExit(() => sabotage.alive--);
    const post = (message) => (message.m === 'runJob' && sabotage.left-- > 0 ? child.kill() : child.post(message));
    return { ...child, post };
  };
  desk = openStation({ spawnProcess });
  const protocol = { ...PRESET_PROTOCOLS['saliva-slide'], range };
  const assayId = await desk.call('assays.save', { name: 'Saliva', protocol });
  return { ...desk, sabotage, assayId, cohortId: await importCohort(desk.call, assayId, tableOf(cohort)) };
}

describe('the training queue', () => {
  it('can be explored during, cancelled, and goes on past a recipe that is refused', async () => {
    const { call, station, assayId, cohortId } = await setUp({ cohort: { patients: 120, effect: 0 } });
    const outside = { ...QUICK_RECIPE, name: 'outside', steps: [{ type: 'range', ranges: [[3000, 3100]] }] };
    const [endless] = await call('training.start', { cohortId, recipes: [ENDLESS, outside, QUICK_RECIPE] });
    await until(async () => (await call('training.queue'))[0].progress?.stage.startsWith('Validating'));
    expect((await call('cohorts.explore', { id: cohortId, revision: 1, normalise: true })).classes).toHaveLength(2);
    expect((await call('training.queue')).map(({ state }) => state)).toEqual(['queued', 'queued', 'queued']);

    await call('training.dismiss', { id: endless });
    expect(await finishQueue(call)).toMatchObject([{ state: 'failed', failure: expect.stringContaining('3000') }]);
    const models = await modelsOf(call, assayId);
    expect(models).toMatchObject([{ recipe: 'quick', state: 'draft' }]);
    expect(models[0].objections.join()).toContain('chance');
    expect(auditActions(station).filter((action) => action.startsWith('training.'))).toEqual(
      ['queued', 'queued', 'queued', 'cancelled', 'failed', 'finished'].map((event) => `training.${event}`),
    );
  });

  it('redoes a job when the process dies or Amide restarts, but not for ever', async () => {
    const { call, data, sabotage, assayId, cohortId } = await setUp();
    sabotage.left = 3;
    await call('training.start', { cohortId, recipes: [QUICK_RECIPE] });
    const [failed] = await finishQueue(call);
    expect(failed.failure).toContain('3 times');
    await call('training.dismiss', { id: failed.id });

    sabotage.left = 1;
    await call('training.start', { cohortId, recipes: [QUICK_RECIPE] });
    await until(() => desk.station.db.count('SELECT attempts FROM jobs ORDER BY id DESC') === 2);
    desk.close();
    desk = openStation({ data });
    expect(await finishQueue(desk.call)).toEqual([]);
    expect(await modelsOf(desk.call, assayId)).toHaveLength(1);
  });

  it('trains when every spectrum of the default positive class is excluded', async () => {
    const { call, assayId, cohortId } = await setUp({ cohort: { classes: 3 } });
    const rows = (await call('cohorts.rows', { id: cohortId })).flatMap(({ label }, row) =>
      label === 'ill' ? [row] : [],
    );
    await call('cohorts.exclude', { id: cohortId, rows, reason: 'Another study' });
    expect(await trainModel(call, assayId, cohortId)).toMatchObject({
      classes: ['healthy', 'worse'],
      positive: 'worse',
    });
  });

  it('ends its process once that is idle', async () => {
    const { call, sabotage } = await setUp();
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    await call('recipes.catalogue');
    expect(sabotage.alive).toBe(1);
    vi.advanceTimersByTime(60_000);
    vi.useRealTimers();
    await until(() => sabotage.alive === 0);
    expect((await call('recipes.catalogue')).presets[0].name).toBe('auto');
  });

  it('keeps a model within the assay’s range, and runs each further check on it', async () => {
    const { call, assayId, cohortId } = await setUp({ range: [1000, 1700] });
    const { id: modelId, range } = await trainModel(call, assayId, cohortId, { ...QUICK_RECIPE, steps: [] });
    expect(range[0]).toBeGreaterThanOrEqual(1000);
    expect(range[1]).toBeLessThanOrEqual(1700);

    await expect(call('training.start', { cohortId, recipes: [{ ...QUICK_RECIPE, steps: [] }] })).rejects.toThrow(
      'same model',
    );
    await expect(call('training.check', { modelId, check: { kind: 'test', cohortId } })).rejects.toThrow('not seen');
    const checks = [
      { kind: 'permutation', permutations: 19 },
      { kind: 'learning-curve' },
      { kind: 'paper', protocol: { type: 'kennard-stone' } },
      { kind: 'test', cohortId: await importCohort(call, assayId, tableOf({ seed: 2 })) },
    ];
    const ids = [];
    for (const check of checks) ids.push(await call('training.check', { modelId, check }));
    expect(await finishQueue(call)).toEqual([]);
    const [permutation, curve, paper, test] = await Promise.all(ids.map((id) => call('training.answer', { id })));
    expect(permutation.pValue).toBe(1 / 20);
    expect(curve.points).toHaveLength(4);
    expect(paper.testSpectraWithPatientInTraining).toBeGreaterThan(0);
    expect(test.results).toHaveLength(24);
    expect(test.warnings.join()).toContain('also in the training cohort: P0');
    const card = await call('models.card', { id: modelId });
    // A paper's score has no place on the card.
    expect(card.checks.map(({ finding }) => finding)).toEqual([
      expect.stringMatching(/^24 patients/),
      null,
      null,
      'p = 0.050, from 19 shuffles.',
    ]);
    await call('models.setTargets', { id: modelId, targets: { sensitivity: 0.99, specificity: 0.99 } });
    expect((await call('models.card', { id: modelId })).checks[0].title).toContain('with earlier targets');
  });

  it('takes the manager’s own recipes, but none that passes for a preset', async () => {
    const { call, cohortId } = await setUp();
    await call('recipes.save', { recipe: QUICK_RECIPE });
    expect(await call('recipes.list')).toMatchObject([QUICK_RECIPE]);
    const impostor = { ...QUICK_RECIPE, name: 'auto' };
    await expect(call('recipes.save', { recipe: impostor })).rejects.toThrow('name of a preset');
    await expect(call('training.start', { cohortId, recipes: [impostor] })).rejects.toThrow('name of a preset');
    await call('recipes.delete', { name: 'quick' });
    expect(await call('recipes.list')).toEqual([]);
  });
});
