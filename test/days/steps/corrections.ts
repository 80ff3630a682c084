import { must } from '../model.ts';
import { anyIdentity, PATIENTS } from './bench.ts';

const reason = 'For a test.';

/** A whole measurement or one of its drops and, where asked, at times a single scan. */
function anyScans({ record, model }, dice, { orOne = false } = {}) {
  const scans = dice.pick([...record.scansIn.values()].slice(-5));
  if (!scans) return [];
  const one = dice.pick(scans);
  if (orOne && dice.chance(0.3)) return [one];
  return dice.chance(0.5) ? scans : scans.filter((scan) => model.dropOf(scan) === model.dropOf(one));
}

function undo(week, ids, kind, mayBeRefused) {
  const then = (_, before) => {
    const lastOf = (id) => week.model.history.get(id)?.at(-1);
    for (const id of ids) must(lastOf(id), `Scan ${id} had nothing to undo.`);
    const back = (id) => {
      const { position } = lastOf(id);
      const wasReplacedSince = before.scans.get(id).state === 'superseded';
      return [id, wasReplacedSince ? { ...position, state: 'superseded' } : position];
    };
    return { moves: new Map(ids.flatMap((id) => [id, ...lastOf(id).partners]).map(back)), isUndo: true };
  };
  return week.call(kind, 'scans.undo', { ids }, { then, mayBeRefused });
}

async function perhapsUndo(week, dice, kind, { isDone, before }, ids) {
  if (!isDone || ids.length === 0) return;
  if (dice.chance(0.6)) return void week.corrections.push(ids);
  await undo(week, ids, `undo ${kind}`, false);
  week.mustBeAsIn(before);
}

async function exclude(week, dice) {
  const scans = anyScans(week, dice, { orOne: true });
  if (scans.length === 0) return;
  const counted = scans.filter(({ state }) => state === 'counted');
  const then = () => ({
    moves: new Map(counted.map(({ id, measurementId }) => [id, { measurementId, state: 'excluded' }])),
  });
  const input = { ids: scans.map(({ id }) => id), reason };
  const done = await week.call('exclude', 'scans.exclude', input, { then, mayBeRefused: false });
  await perhapsUndo(week, dice, 'exclude', done, done.value);
}

async function reassign(week, dice) {
  const scans = anyScans(week, dice);
  if (scans.length === 0) return;
  const { patient, sample } = anyIdentity(week, dice);
  const request = { ids: scans.map(({ id }) => id), patient, sample: sample ?? undefined };
  const preview = await week.lab.call('scans.previewReassign', request).catch(() => null);
  const as = preview ? dice.pick(preview.choices) : undefined;
  const newPatient = preview?.isNewPatient && dice.chance(0.9);
  const then = ({ sampleId }) => {
    must(preview && (newPatient || !preview.isNewPatient), 'The preview was not followed.');
    if (preview.sample && as !== 'new-specimen')
      must(sampleId === preview.sample.id, 'The preview showed another sample.');
    const isWantedBack = scans.every(({ state }) => state === 'superseded');
    const to = {
      sampleId,
      patient: preview.to.patient,
      ...(as !== 'new-specimen' && { tube: sample ?? preview.to.sample }),
    };
    must(week.model.patientOf(to.patient) === week.model.patientOf(patient), 'The preview showed another patient.');
    return { moves: new Map(scans.map(({ id, state }) => [id, isWantedBack ? to : { ...to, state }])) };
  };
  const kind = `reassign${as ? `, as ${as}` : ''}`;
  const done = await week.call(kind, 'scans.reassign', { ...request, as, newPatient, reason }, { then });
  if (done.isDone) mustNotBePooled(week, done.before, scans[0].id);
  await perhapsUndo(week, dice, 'reassign', done, request.ids);
}

function mustNotBePooled({ model, record }, before, scanId) {
  const { measurementId } = record.scans.get(scanId);
  const replicatesIn = (one) => {
    const scans = one.counted(measurementId);
    const { sure } = model.soundDrops(scans);
    // Of two drops under one number, only one is used.
    const own = scans.filter((scan) => sure.includes(model.dropOf(scan)));
    return new Set(own.map((scan) => scan.replicate ?? model.dropOf(scan))).size;
  };
  const [had, has] = [before, record].map((one) => replicatesIn(one));
  const { target } = model.origins.get(scanId).bench.assay;
  must(had === 0 || has <= Math.max(had, target), `Measurement ${measurementId} now pools ${has} sound drops.`);
}

async function swap(week, dice) {
  const { listed, scansIn } = week.record;
  const first = dice.pick(listed.slice(-4));
  const second = dice.pick(listed.filter((one) => one !== first && one.benchId === first.benchId).slice(-3));
  if (!second) return;
  const movesOf = (from, to) =>
    (scansIn.get(from.measurementId) ?? []).map(({ id, state, replicate }) => [
      id,
      { sampleId: to.id, state, replicate },
    ]);
  const then = () => ({ moves: new Map([...movesOf(first, second), ...movesOf(second, first)]), isOneChange: true });
  const done = await week.call('swap', 'scans.swap', { sampleIds: [first.id, second.id], reason }, { then });
  await perhapsUndo(week, dice, 'swap', done, done.value?.slice(0, 1));
}

/** A superseded drop comes back, and only scans of its own replicate or file name make way. */
async function countAgain(week, dice) {
  const { record, model } = week;
  const superseded = [...record.scans.values()].filter(({ state }) => state === 'superseded');
  const one = dice.pick(superseded.slice(-6));
  if (!one) return;
  const { measurementId, replicate } = one;
  const ids = superseded
    .filter((scan) => scan.measurementId === measurementId && model.dropOf(scan) === model.dropOf(one))
    .map(({ id }) => id);
  const isRival = (scan) =>
    scan.replicate === replicate || model.origins.get(scan.id).stem === model.origins.get(one.id).stem;
  const then = () => {
    const displaced = record
      .counted(measurementId)
      .filter((scan) => isRival(scan) && week.record.scans.get(scan.id).state === 'excluded');
    const moves = [
      ...ids.map((id) => [id, { measurementId, state: 'counted' }]),
      ...displaced.map(({ id }) => [id, { measurementId, state: 'excluded' }]),
    ];
    return { moves: new Map(moves), isOneChange: true };
  };
  const done = await week.call('count again', 'scans.countAgain', { ids, reason }, { then });
  await perhapsUndo(week, dice, 'count again', done, ids);
}

async function undoLater(week, dice) {
  const [ids] = week.corrections.splice(-1 - dice.below(2), 1);
  if (ids) await undo(week, ids, 'undo, later', true);
}

function outdateReports({ model }, before, patientIds) {
  for (const [id, signed] of model.signed)
    if (patientIds.includes(before.samples.get(id).patientId)) signed.isOutdated = true;
}

const patientsIn = ({ record }) => record.listed.filter(({ patient }) => PATIENTS.includes(patient));

async function changeDetails(week, dice) {
  const id = dice.pick(patientsIn(week))?.patientId;
  if (!id) return;
  const input = { id, name: `Name ${week.next('name')}`, secondId: '', birthDate: '', reason };
  const then = (_, before) => outdateReports(week, before, [id]);
  await week.call('change details', 'patients.update', input, { then, isUnseen: true, mayBeRefused: false });
}

async function merge(week, dice) {
  const [from, into] = [dice.pick(patientsIn(week)), dice.pick(patientsIn(week))];
  if (!from || from.patient === into.patient) return;
  const [given, kept] = await Promise.all(
    [from, into].map(({ patientId: id }) => week.lab.call('patients.get', { id })),
  );
  const then = (_, before) => {
    const { merged, mergedSamples } = week.model;
    // A merged ID can come into use again, and then be the one that is kept.
    if (week.model.patientOf(into.patient) === week.model.patientOf(from.patient)) merged.delete(into.patient);
    merged.set(from.patient, into.patient);
    for (const { id, patientId } of before.samples.values()) if (patientId === given.id) mergedSamples.add(id);
    outdateReports(week, before, given.name && !kept.name ? [given.id, kept.id] : [given.id]);
  };
  await week.call('merge', 'patients.merge', { id: given.id, intoId: kept.id, reason }, { then });
}

export const CORRECTION_STEPS = { exclude, reassign, swap, countAgain, undoLater, changeDetails, merge };
