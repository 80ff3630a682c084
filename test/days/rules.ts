import { BENCHES } from './lab.ts';
import { must } from './model.ts';
import { isOpen } from './record.ts';

const GAP_MS = 4 * 3_600_000;

const assayOf = ({ benchId }) => BENCHES.find(({ id }) => id === benchId).assay;
const nameOf = ({ id, patient, tube }) => `Sample ${id} (${patient} ${tube})`;

/** A merge brings samples along as they are, even where both records had a tube of one ID. */
function checkTubes(model, record) {
  const tubes = record.listed.filter(
    ({ id, tube, isControl }) => tube !== null && !isControl && !model.mergedSamples.has(id),
  );
  for (const [tube, samples] of Map.groupBy(tubes, (one) => `${one.patient} ${one.tube} on bench ${one.benchId}`))
    must(samples.length === 1, `Tube ${tube} is split over ${samples.length} samples.`);
}

/** Names tell two drops under one number apart only where each series has its first scan there. */
function checkDrops(model, record) {
  for (const [id, scans] of record.scansIn) {
    if (!assayOf(record.measurements.get(id)).dries) continue;
    for (const [number, own] of Map.groupBy(scans, ({ replicate }) => replicate)) {
      const begun = new Set(own.filter(({ sequence }) => sequence === 1).map(model.dropOf));
      const counting = new Set(own.filter(({ state }) => state === 'counted').map(model.dropOf));
      must(
        number === null || begun.intersection(counting).size <= 1,
        `Replicate ${number} of measurement ${id} mixes drops.`,
      );
    }
  }
}

function checkOrders(model, before, record) {
  const labels = (rows) =>
    rows
      .map(({ patient, tube }) => `${patient} ${tube}`)
      .sort()
      .join();
  must(labels(record.orders) === labels(model.worklist), () => `The worklist is ${labels(record.orders)}.`);
  for (const { patient, tube, state, sampleId, addedAt } of record.orders) {
    const hasScans = ({ id }) => record.measurementsOf.get(id).some((one) => record.scansIn.has(one.id));
    if (state === 'open') {
      const measured = record.listed.find((one) => one.patient === patient && one.tube === tube && hasScans(one));
      must(tube === null || !measured, `Tube ${tube} has scans, and its order is open.`);
      continue;
    }
    const sample = record.samples.get(sampleId);
    const isItsOwn =
      model.patientOf(sample.patient) === model.patientOf(patient) && (tube ?? sample.tube) === sample.tube;
    must(isItsOwn && hasScans(sample), () => `The order of ${patient} ${tube} is ${state} by ${nameOf(sample)}.`);
    if (tube !== null || before.orders.some((order) => order.sampleId === sampleId)) continue;
    const scans = record.measurementsOf.get(sampleId).flatMap(({ id }) => record.scansIn.get(id) ?? []);
    const isRecent = scans.some(({ id }) => model.origins.get(id).savedAt > addedAt - GAP_MS);
    must(isRecent, () => `The order of ${patient} is answered by ${nameOf(sample)}, of an earlier visit.`);
  }
}

/** The samples that a waiting file may hold, and those that it must: it has one of their scans under another patient. */
function disputesIn(model, record) {
  const [may, sure] = [new Set(), new Set()];
  for (const { id, state, otherScanId, problem } of record.readings.values()) {
    if (state !== 'waiting' || otherScanId === null) continue;
    const [owner, { claim }] = [record.ownerOf(otherScanId), model.files.get(id)];
    may.add(model.patientOf(owner.patient)).add(claim && model.patientOf(claim.patient));
    if (problem === 'duplicate-conflict' && claim && model.patientOf(claim.patient) !== model.patientOf(owner.patient))
      sure.add(owner.id);
  }
  return { mayBeHeld: ({ patient }) => may.has(model.patientOf(patient)), isHeld: ({ id }) => sure.has(id) };
}

function checkResult(model, record, sample, { mayBeHeld, isHeld }) {
  const { target, minimum } = assayOf(sample);
  const { possible } = model.soundDrops(record.counted(sample.measurementId));
  if (sample.call !== null) {
    must(!isHeld(sample), () => `${nameOf(sample)} is called while its scan is in dispute.`);
    must(possible.length >= minimum, () => `${nameOf(sample)} is called on ${possible.length} sound drops.`);
    must(
      possible.some(({ kind }) => kind === sample.call),
      () => `${nameOf(sample)} is ${sample.call} on no such drop.`,
    );
  }
  // A repeat discards nothing: the latest measurement that is good enough gives the result, unless a later one does.
  const good = record.measurementsOf.get(sample.id).findLast((measurement) => {
    const scans = record.counted(measurement.id);
    const { sure } = model.soundDrops(scans);
    const isPlain = new Set(scans.map(({ replicate }) => replicate)).size === new Set(scans.map(model.dropOf)).size;
    return isPlain && sure.length >= (measurement.state === 'ended' ? minimum : target);
  });
  if (!good || mayBeHeld(sample)) return;
  must(
    sample.measurementId >= good.id && ['called', 'indeterminate', 'unfamiliar'].includes(sample.status),
    () => `${nameOf(sample)} is ${sample.status}, though measurement ${good.id} is sound.`,
  );
}

function checkReview(model, record, sample, { mayBeHeld }) {
  const { review } = sample;
  const signed = model.signed.get(sample.id);
  const says = () => `${nameOf(sample)} is ${review}, and was last ${signed?.decision ?? 'unsigned'}`;
  if (!signed) return must(review === 'pending' || review === 'repeat', () => `${says()}.`);
  const scans = record.counted(sample.measurementId);
  if (signed.decision === 'released') {
    const isAsSigned = scans.map(({ id }) => id).join() === signed.scanIds && !signed.isOutdated;
    if (review === 'released')
      must(isAsSigned && sample.call === signed.call, () => `${says()} with other scans or details.`);
    else must(review === 'amended', () => `${says()}.`);
    const isUntouched =
      signed.scans[0]?.measurementId === sample.measurementId &&
      scans.every(({ id, replicate }, i) => replicate === signed.scans[i]?.replicate && !model.recopied.has(id));
    if (isAsSigned && isUntouched && !mayBeHeld(sample))
      must(review === 'released', () => `${says()} just as it is now.`);
    return;
  }
  const isCovered = scans.every(({ id }) => signed.scans.some((scan) => scan.id === id));
  if (review === 'rejected' || review === 'withdrawn')
    must(isCovered, () => `${says()} without the scans that it has now.`);
  else if (review === 'amended') must(!isCovered, () => `${says()} with all these scans.`);
  else must(review === 'repeat' && record.measurementsOf.get(sample.id).some(isOpen), () => `${says()}.`);
}

/** What must hold after every action. */
export function checkRules(model, before, record) {
  checkTubes(model, record);
  checkDrops(model, record);
  checkOrders(model, before, record);
  const disputes = disputesIn(model, record);
  for (const sample of record.samples.values()) {
    const measurements = record.measurementsOf.get(sample.id);
    const hasScans = measurements.some(({ id }) => record.scansIn.has(id));
    if (!sample.isListed) must(!hasScans && !model.signed.has(sample.id), () => `${nameOf(sample)} is hidden.`);
    else if (!hasScans && !model.signed.has(sample.id) && !disputes.mayBeHeld(sample))
      must(
        measurements.some(({ state }) => state === 'requested'),
        () => `${nameOf(sample)} is a phantom.`,
      );
    if (sample.isControl) continue;
    checkResult(model, record, sample, disputes);
    checkReview(model, record, sample, disputes);
  }
}

/** What the window is told of a sample that is about to be signed. */
export function checkDetail(model, record, detail) {
  const counted = record.counted(detail.measurementId).map(({ id }) => id);
  const judged = (detail.evidence?.replicates ?? []).map(({ scans }) => scans);
  const ids = judged.flat().map(({ id }) => id);
  must(String(ids.sort()) === String(counted.sort()), `Sample ${detail.id} is judged on ${ids}, and ${counted} count.`);
  for (const scans of judged) {
    const used = scans.filter((scan) => scan.used);
    must(new Set(used.map(model.dropOf)).size <= 1, `Sample ${detail.id} averages two drops as one replicate.`);
  }
  const drops = judged.flatMap((scans) => scans.filter((scan) => scan.used).slice(0, 1)).map(model.dropOf);
  must(new Set(drops).size === drops.length, `Sample ${detail.id} counts one drop as two replicates.`);
}
