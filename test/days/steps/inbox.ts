import { anyIdentity } from './bench.ts';

const ANSWERS = {
  'repeat-or-new': ['repeat', 'repeat', 'new-specimen', 'new-specimen', 'replace-replicate', 'add-replicate', 'assign'],
  'duplicate-conflict': ['keep-first', 'move-scan', 'move-scan'],
  'possible-duplicate': ['same-scan', 'same-scan', 'separate-scan'],
};

export const waitingItems = async ({ lab }) => (await lab.call('inbox.list')).items.toReversed();

function fixFor(week, dice, action, item) {
  if (action === 'dismiss') return { action, reason: 'For a test.' };
  if (action !== 'assign') return { action };
  const identity = (dice.chance(0.7) && dice.pick(item.suggestions)) || anyIdentity(week, dice);
  return { action, ...identity, newPatient: true };
}

/** What the answer says of each file. */
function tellModel({ model, record }, items, fix) {
  const moves = new Map();
  for (const { id } of items) {
    const file = model.files.get(id);
    const { action, patient, sample } = fix;
    if (action === 'dismiss' || action === 'keep-first') file.isDismissed = true;
    if (action === 'assign') Object.assign(file, { claim: { patient, sample }, isByBench: false });
    if (action === 'new-specimen') file.claim = { ...file.claim, sample: null };
    if (action === 'same-scan') {
      const { acquisition } = model.origins.get(record.readings.get(id).scanId);
      file.claim = null;
      // It may resemble an earlier copy of the same acquisition, which a person has called a scan of its own.
      if (acquisition.time === file.acquisition.time) file.acquisition = acquisition;
    }
    if (action === 'separate-scan') file.acquisition = { ...file.processed, drop: { ...file.acquisition.drop } };
    if (['repeat', 'new-specimen', 'replace-replicate', 'add-replicate'].includes(action)) file.isAnswered = true;
    if (action === 'move-scan') moves.set(record.readings.get(id).scanId, { patient: file.claim.patient });
  }
  return { moves, replacing: fix.action === 'replace-replicate' ? items.map(({ replicate }) => replicate) : [] };
}

export function answer(week, items, fix) {
  const input = { ids: items.map(({ id }) => id), fix };
  const options = { then: () => tellModel(week, items, fix), mayBeRefused: fix.action !== 'dismiss' };
  return week.call(`inbox: ${fix.action}`, 'inbox.fix', input, options);
}

function restore(week, ids) {
  const then = () => ids.forEach((id) => (week.model.files.get(id).isDismissed = false));
  return week.call('inbox: restore', 'inbox.restore', { ids }, { then, mayBeRefused: false });
}

/** One drop's files, or all that wait on its bench for the same cause. */
export async function fixInbox(week, dice) {
  const waiting = await waitingItems(week);
  const item = dice.chance(0.7) ? waiting[0] : dice.pick(waiting);
  if (!item) return;
  const dropOf = ({ id }) => week.model.files.get(id).acquisition.drop;
  const alike = waiting.filter(
    ({ kind, cause, folderId }) => kind === item.kind && cause === item.cause && folderId === item.folderId,
  );
  const isWhole = item.kind === 'repeat-or-new' && dice.chance(0.6);
  const items = item.other ? [item] : alike.filter((one) => isWhole || dropOf(one) === dropOf(item));
  const answers = [...(ANSWERS[item.kind] ?? ['assign']), ...Array(item.canBeAdded ? 6 : 0).fill('add-replicate')];
  const action = dice.pick(dice.chance(0.15) ? ['dismiss', 'retry'] : answers);
  const { isDone } = await answer(week, items, fixFor(week, dice, action, item));
  const isSetAside = isDone && (action === 'dismiss' || action === 'keep-first');
  if (isSetAside && dice.chance(0.4))
    await restore(
      week,
      items.map(({ id }) => id),
    );
}

async function restoreLater(week, dice) {
  const dismissed = [...week.model.files].filter(([, { isDismissed }]) => isDismissed);
  const drop = dice.pick(dismissed)?.[1].acquisition.drop;
  const ids = dismissed.filter(([, { acquisition }]) => acquisition.drop === drop).map(([id]) => id);
  if (drop) await restore(week, ids);
}

export const INBOX_STEPS = { fixInbox, restoreLater };
