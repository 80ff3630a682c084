import { writeSpectrum } from '../../../src-shared/formats/writers.ts';
import { BENCHES, MINUTE } from '../lab.ts';
import { must } from '../model.ts';
import { isOpen } from '../record.ts';

export const PATIENTS = ['P1', 'P2', 'P3', 'P4'];
const kindOf = (patient) => (['P1', 'P3', 'QC-POS'].includes(patient) ? 'positive' : 'negative');

/** Each patient has two tubes a day, and yesterday's may still turn up. */
const anyTube = ({ day }, dice, patient) =>
  `${patient}-${day > 1 && dice.chance(0.1) ? day - 1 : day}${dice.pick(['A', 'A', 'B'])}`;

export function anyIdentity(week, dice) {
  const patient = dice.pick(PATIENTS);
  return { patient, sample: dice.chance(0.4) ? anyTube(week, dice, patient) : null };
}

const anyBench = (dice) => BENCHES[dice.pick([0, 0, 0, 0, 1, 2, 2])];

const written = new WeakMap();

function bytesOf({ spectrum, time }, extension) {
  const write = (options) => Buffer.from(writeSpectrum(spectrum, { unit: 'absorbance', ...options }));
  if (extension === 'jdx') return write({ format: 'jcamp', acquiredAt: new Date(time).toISOString() });
  if (!written.has(spectrum)) written.set(spectrum, write({ format: 'omnic-csv' }));
  return written.get(spectrum);
}

function nameFor(week, named, numbers) {
  if (!named) return { folder: 'plain', stem: `Untitled ${week.next('untitled')}` };
  const { patient, sample } = named;
  const isListed = week.model.worklist.some(({ tube }) => tube === sample);
  if (sample === null) return { folder: 'plain', stem: `${patient}_${numbers}` };
  return isListed && sample.endsWith('B')
    ? { folder: 'plain', stem: `${sample}_${numbers}` }
    : { folder: 'tubed', stem: `${patient}/${sample}_${numbers}` };
}

/** Answers the file as the station has it. */
async function save(week, kind, { bench, named, numbers, extension, arrival = 'live', acquisition, ...more }) {
  const { lab, model } = week;
  const { folder, stem } = nameFor(week, named, numbers);
  const path = `${stem}.${extension}`;
  const placed = arrival === 'live' ? model.placements.get(bench) : undefined;
  const file = {
    path,
    stem: stem.split('/').at(-1),
    bench,
    numbers,
    acquisition,
    savedAt: lab.now + 5000,
    claim: named ?? placed,
    isByBench: !named,
    ...more,
  };
  if (file.claim && placed?.intent === 'new') file.claim = { ...file.claim, sample: null };
  const words = `${path} on ${bench.name}, ${arrival}: drop ${acquisition.drop.id}, ${acquisition.drop.kind}`;
  const take = () => lab.take(bench.folders[folder], path, bytesOf(more.processed ?? acquisition, extension), arrival);
  const then = (id) => void (id && model.files.set(id, file));
  const { value, before } = await week.act(kind, words, take, { then, mayBeRefused: false });
  const reading = week.record.readings.get(value);
  const replaced = [...before.scans.values()].filter(({ id, state }) => state !== week.record.scans.get(id).state);
  if (replaced.length > 0) week.count(bench.assay.dries ? '(drop replaced)' : '(scan overwritten)');
  if (reading) week.count(`(file ${reading.state === 'waiting' ? `waits: ${reading.problem}` : reading.state})`);
  return reading;
}

async function scanOn(week, bench, count = Infinity) {
  const { drop, spectra, replicate, next, ...naming } = week.drying.get(bench);
  const readings = [];
  const end = Math.min(spectra.length, next + count);
  for (let i = next; i < end; i++) {
    week.lab.pass(MINUTE);
    const acquisition = { drop, spectrum: spectra[i], time: week.lab.now + 1000 };
    const numbers = bench.assay.dries ? `${replicate}_${i + 1}` : replicate;
    readings.push(
      await save(week, bench.assay.dries ? 'drying scan' : 'scan', { bench, numbers, acquisition, ...naming }),
    );
  }
  if (end === spectra.length) week.drying.delete(bench);
  else week.drying.get(bench).next = end;
  return readings;
}

function putDrop(week, bench, kind, replicate, naming, count) {
  const spectra = bench.assay.drop(kind, week.next(`${bench.assay.preset} ${kind}`));
  const drop = { id: week.next('drop'), kind, size: spectra.length };
  week.drying.set(bench, { drop, spectra, replicate, next: 0, ...naming });
  return scanOn(week, bench, count);
}

async function place(week, bench, { patient, sample }, intent) {
  const { placements, worklist } = week.model;
  const isListed = sample !== null && worklist.some(({ tube }) => tube === sample);
  const input = { id: bench.id, ...(isListed ? { code: sample } : { code: patient, sample }), intent };
  const then = () => void placements.set(bench, { patient, sample, intent });
  return (await week.call(intent ? `barcode, as ${intent}` : 'barcode', 'bench.place', input, { then, isUnseen: true }))
    .isDone;
}

/** With nothing in the way, a named file starts its sample, and an unnamed one starts that of the barcode. */
function isPlainCase({ model, record }, bench, { patient }) {
  const rows = model.worklist.filter((row) => row.patient === patient);
  const isExpected = model.worklist.length === 0 || rows.length === 1;
  const hasSample = record.listed.some((one) => one.patient === patient && one.benchId === bench.id);
  return isExpected && !hasSample && !model.merged.has(patient);
}

async function measureAs(week, dice, bench, identity, intent) {
  const { target, dries } = bench.assay;
  const style = intent ? dice.pick(['barcode', 'both']) : dice.pick(['name', 'name', 'name', 'barcode', 'both']);
  const onBench = style === 'both' && dice.chance(0.15) ? anyIdentity(week, dice) : identity;
  const isPlaced = style !== 'name' && (await place(week, bench, onBench, intent));
  if (style === 'name' && week.model.placements.has(bench) && dice.chance(0.8)) await takeOff(week, dice, bench);
  const naming = {
    named: style === 'barcode' ? null : identity,
    extension: dice.pick(['csv', 'csv', 'jdx']),
    arrival: style === 'name' && dice.chance(0.2) ? dice.pick(['import', 'catch-up']) : 'live',
  };
  const isPlain =
    isPlainCase(week, bench, identity) && (isPlaced || (naming.named && !week.model.placements.has(bench)));
  const first = dice.chance(0.8) ? 1 : 1 + dice.below(target + 1);
  const last = dice.chance(0.7) ? Math.max(first, target) : first;
  for (let replicate = first; replicate <= last; replicate++) {
    const kind = dice.chance(0.12) ? 'faulty' : kindOf(identity.patient);
    const count = dries && replicate === last && dice.chance(0.3) ? 1 + dice.below(3) : Infinity;
    const [{ state }] = await putDrop(week, bench, kind, replicate, naming, count);
    if (replicate > first) continue;
    if (isPlaced && onBench.patient !== identity.patient) must(state === 'waiting', 'The name and the bench disagree.');
    else if (isPlain && onBench === identity && naming.named) must(state === 'filed', 'Nothing stood in its way.');
    else if (isPlain && onBench === identity && !dries) must(state === 'filed', 'The bench said whose it is.');
  }
}

const measure = (week, dice) => measureAs(week, dice, anyBench(dice), anyIdentity(week, dice));

/** More of a recent sample: its missing replicates, the same names again, its repeat or a new specimen. */
async function measureAgain(week, dice) {
  const { listed, measurementsOf } = week.record;
  const samples = listed.filter(({ isControl }) => !isControl).slice(-4);
  const open = samples.filter(({ id }) => measurementsOf.get(id).some(isOpen));
  const sample = dice.pick(open.length > 0 && dice.chance(0.6) ? open : samples);
  if (!sample) return;
  const identity = { patient: sample.patient, sample: dice.chance(0.8) ? sample.tube : null };
  const bench = BENCHES.find(({ id }) => id === sample.benchId);
  await measureAs(week, dice, bench, identity, dice.pick([undefined, undefined, 'repeat', 'repeat', 'new']));
}

async function goOnDrying(week) {
  for (const bench of [...week.drying.keys()]) await scanOn(week, bench);
}

async function control(week, dice) {
  const [bench, patient] = [anyBench(dice), dice.pick(['QC-POS', 'QC-NEG'])];
  const kind = dice.chance(0.3) ? dice.pick(['faulty', 'positive', 'negative']) : kindOf(patient);
  await takeOff(week, dice, bench);
  for (let replicate = 1; replicate <= bench.assay.target; replicate++)
    await putDrop(week, bench, kind, replicate, { named: { patient, sample: null }, extension: 'csv' });
  const [run] = (await week.lab.call('controls.list', { benchId: bench.id })).runs;
  if (run) week.count(`(control ${run.verdict})`);
}

/** A recent scan once more: in either format, perhaps rescaled, and perhaps under another ID. */
async function copy(week, dice) {
  const [scanId, file] = dice.pick([...week.model.origins].slice(-8)) ?? [];
  if (!file) return;
  const { bench, numbers, acquisition } = file;
  const owner = week.record.ownerOf(scanId);
  const isRival = dice.chance(0.4);
  const named = isRival ? anyIdentity(week, dice) : { patient: owner.patient, sample: owner.tube };
  const { x, y } = acquisition.spectrum;
  const gain = 1.01 + week.next('gain') / 1000;
  const processed = dice.chance(0.25)
    ? { ...acquisition, spectrum: { x, y: y.map((value) => gain * value) } }
    : undefined;
  const kind = `${processed ? 'rescaled ' : ''}copy${isRival ? ' under any ID' : ''}`;
  const extension = dice.pick(['csv', 'jdx']);
  const reading = await save(week, kind, {
    bench,
    named,
    numbers,
    extension,
    acquisition,
    processed,
    arrival: 'import',
  });
  if (reading && (processed || week.model.patientOf(named.patient) !== week.model.patientOf(owner.patient)))
    must(reading.state === 'waiting', 'A person must decide.');
}

async function takeOff(week, dice, bench = anyBench(dice)) {
  if (!week.model.placements.delete(bench)) return;
  await week.call('take off', 'bench.clear', { id: bench.id }, { isUnseen: true, mayBeRefused: false });
}

const barcode = (week, dice) => place(week, anyBench(dice), anyIdentity(week, dice));

export const BENCH_STEPS = { measure, measureAgain, goOnDrying, control, copy, takeOff, barcode };
