import { renameSync } from 'node:fs';
import { MINUTE } from '../lab.ts';
import { anyIdentity } from './bench.ts';

const ALWAYS = { isUnseen: true, mayBeRefused: false };

function addRows({ model }, rows) {
  const isListed = (row) => model.worklist.some(({ patient, tube }) => patient === row.patient && tube === row.tube);
  for (const row of rows) if (!isListed(row)) model.worklist.push(row);
}

async function importWorklist(week, dice) {
  const drawn = Array.from({ length: 2 + dice.below(5) }, () => anyIdentity(week, dice));
  const known = drawn.filter(({ patient }) => !week.model.merged.has(patient));
  const lines = [...new Set(known.map(({ patient, sample }) => `${patient},${sample ?? ''}`))];
  const bytes = Buffer.from(['patient,sample', ...lines].join('\n'));
  const then = () =>
    addRows(
      week,
      known.map(({ patient, sample }) => ({ patient, tube: sample })),
    );
  await week.act('import worklist', lines.join(' '), () => week.lab.call('worklist.import', { bytes }), { then });
}

async function clearWorklist(week) {
  const { model } = week;
  if (model.worklist.length === 0) return;
  const then = (clearance) => void model.cleared.set(clearance, model.worklist.splice(0));
  await week.call('clear worklist', 'worklist.clear', {}, { then, mayBeRefused: false });
}

async function restoreWorklist(week) {
  const { lastClearance: clearance } = await week.lab.call('worklist.get');
  if (clearance === null) return;
  const then = () => addRows(week, week.model.cleared.get(clearance));
  await week.call('restore worklist', 'worklist.restore', { clearance }, { then, mayBeRefused: false });
}

export async function bringOutbox(week) {
  const { lab, outbox } = week;
  const then = () => void (week.outbox = 'set');
  if (outbox === 'unset')
    await week.act('outbox set', '', () => lab.call('outbox.configure', { folder: lab.outbox }), { then, ...ALWAYS });
  if (outbox === 'unreachable')
    await week.act('outbox returns', '', () => renameSync(`${lab.outbox}-gone`, lab.outbox), { then, ...ALWAYS });
}

async function changeOutbox(week, dice) {
  const { lab } = week;
  if (week.outbox !== 'set') return bringOutbox(week);
  week.outbox = dice.pick(['unset', 'unreachable']);
  const leave = () =>
    week.outbox === 'unset'
      ? lab.call('outbox.configure', { folder: '' })
      : renameSync(lab.outbox, `${lab.outbox}-gone`);
  await week.act(`outbox ${week.outbox}`, '', leave, ALWAYS);
}

async function restart(week) {
  week.model.placements.clear();
  await week.act('restart', '', () => week.lab.restart(), ALWAYS);
}

export async function waitFor(week, minutes) {
  week.lab.pass(minutes * MINUTE);
  // The bench clears itself after half an hour.
  if (minutes > 30) week.model.placements.clear();
  if (minutes > 30) week.drying.clear();
  await week.act('wait', `${minutes} minutes`, () => week.lab.station.keepHouse(), ALWAYS);
}

const wait = (week, dice) => waitFor(week, dice.pick([12, 45, 250]));

export const SURROUNDING_STEPS = { importWorklist, clearWorklist, restoreWorklist, changeOutbox, restart, wait };
