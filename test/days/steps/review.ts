import { MANAGER } from '../../support/accounts.ts';
import { asSeen } from '../../support/review.ts';
import { must } from '../model.ts';
import { checkDetail } from '../rules.ts';

const { password } = MANAGER;

export const rowsOf = async ({ lab }, show) => (await lab.call('review.list', { show })).rows;

export async function sign(week, row, decision, { mayBeRefused = true } = {}) {
  const { lab, model, record } = week;
  const comment = `Signature ${week.next('signature')}`;
  const samples = [asSeen(row)];
  const then = () => {
    must(decision === 'rejected' || row.obstacle === null, `It was released, though “${row.obstacle}”`);
    model.noteSignature(record, row.id, { decision, comment, hadOutbox: week.outbox !== 'unset' });
  };
  if (decision === 'rejected') {
    const kind = model.signed.get(row.id)?.decision === 'released' ? 'withdraw' : 'reject';
    return week.call(kind, 'review.reject', { samples, password, reason: comment }, { then, mayBeRefused });
  }
  checkDetail(model, record, await lab.call('samples.get', { id: row.id }));
  const hasControl = record.listed.some(({ isControl, benchId }) => isControl && benchId === row.benchId);
  must(
    hasControl || row.obstacle !== null || row.controlHolds.length > 0,
    `No control has run, and none holds sample ${row.id}.`,
  );
  const override = { reason: 'For a test.', holds: row.controlHolds.map(({ key }) => ({ key })) };
  const input = { samples, password, comment, override };
  return week.call(row.amends ? 'amend' : 'release', 'review.release', input, { then, mayBeRefused });
}

async function release(week, dice) {
  const rows = await rowsOf(week, 'to-review');
  const row = dice.pick(dice.chance(0.85) ? rows.filter(({ obstacle }) => obstacle === null) : rows);
  if (!row) return;
  if (row.controlHolds.length > 0 && dice.chance(0.2)) {
    const input = { samples: [asSeen(row)], password, comment: 'No override' };
    const { isDone } = await week.call('release past a control', 'review.release', input);
    must(!isDone, 'The controls hold it.');
  }
  await sign(week, row, 'released', { mayBeRefused: row.obstacle !== null });
}

const anyRecent = ({ record }, dice) => dice.pick(record.listed.filter(({ isControl }) => !isControl).slice(-5));

async function reject(week, dice) {
  const sample = anyRecent(week, dice);
  if (sample) await sign(week, sample, 'rejected', { mayBeRefused: ['rejected', 'withdrawn'].includes(sample.review) });
}

async function takeBackRejection(week, dice) {
  const rows = await rowsOf(week, 'all');
  const row = dice.pick(rows.filter(({ review }) => review === 'rejected' || review === 'withdrawn').slice(0, 3));
  if (row) await sign(week, row, 'released', { mayBeRefused: row.obstacle !== null });
}

async function askRepeat(week, dice) {
  const sample = anyRecent(week, dice);
  if (!sample) return;
  const input = { samples: [asSeen(sample)], reason: 'For a test.' };
  await week.call('ask for a repeat', 'review.repeat', input, { isUnseen: true, mayBeRefused: false });
}

export const finishSample = (week, { id }) => week.call('finish', 'samples.finish', { id }, { mayBeRefused: false });

async function finish(week, dice) {
  const sample = anyRecent(week, dice);
  if (sample) await finishSample(week, sample);
}

export const REVIEW_STEPS = { release, reject, takeBackRejection, askRepeat, finish };
