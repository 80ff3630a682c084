import { expect, test } from 'vitest';
import { simulateStandard } from '../../src-shared/simulator/standard.ts';
import { exported, openBench } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';

const DAY = 24 * 3_600_000;
const dueOn = async (bench) => (await bench.view()).due.map(({ code }) => code);
const instructionOn = async (bench) => (await bench.view()).instruction;

test('the Bench asks for each control before patients, until it has passed today', async () => {
  const bench = await openReviewBench();
  const now = () => ({ at: Date.now() - 100 });
  await bench.passControls();
  expect(await dueOn(bench)).toEqual(['QC-POS', 'QC-NEG']);

  await bench.place('P1');
  expect(await instructionOn(bench)).toMatchObject({
    tone: 'due',
    text: expect.stringMatching(/^QC-POS is due first/),
  });
  await bench.place('QC-POS');
  expect((await instructionOn(bench)).tone).toBe('next');
  await bench.call('bench.clear', { id: bench.benchId });

  await bench.measure('QC-POS', 'positive-control', now());
  expect((await instructionOn(bench)).text).toBe('The control passed. Ready for QC-NEG, which is due');
  await bench.measure('QC-NEG', 'negative-control', now());
  expect(await bench.view()).toMatchObject({ due: [], instruction: { tone: 'done' } });

  await bench.measure('QC-NEG', 'positive-control', now());
  expect(await dueOn(bench)).toEqual(['QC-NEG']);
});

test('nothing is due with no model and no check, and a check falls due at the interval that is set', async () => {
  const bench = await openBench();
  expect(await dueOn(bench)).toEqual([]);
  const check = (seed, modifiedAt) => {
    const bytes = Buffer.from(exported(simulateStandard('saliva-slide', seed)));
    const files = [{ path: `polystyrene_${seed}.csv`, modifiedAt, bytes }];
    return bench.call('files.import', { folderId: bench.folderId, files });
  };
  const every = async (checkEveryDays) => {
    await bench.call('settings.save', { station: { checkEveryDays } });
    return dueOn(bench);
  };
  await check(1, new Date().setHours(12) - 3 * DAY);
  expect(await dueOn(bench)).toEqual(['Polystyrene']);
  expect([await every(4), await every(0), await every(3)]).toEqual([[], [], ['Polystyrene']]);
  await check(2, Date.now() - 100);
  expect(await every(1)).toEqual([]);
});
