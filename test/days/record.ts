const byId = (rows) => new Map(rows.map((row) => [row.id, row]));

/** What the station holds, read straight from its tables, since this is done after every action. */
export function readRecord(db) {
  const scans = byId(db.all('SELECT id, measurementId, replicate, sequence, state FROM scans'));
  const measurements = byId(db.all('SELECT id, sampleId, benchId, state FROM measurements'));
  const samples = byId(
    db
      .all(
        `SELECT samples.id, patient, patientId, samples.name AS tube, isListed, controlLotId IS NOT NULL AS isControl,
        benchId, review, tests.measurementId, resultId, detailsVersion, status, call
      FROM samples JOIN patients ON patients.id = patientId JOIN tests ON tests.sampleId = samples.id
      LEFT JOIN results ON results.id = resultId`,
      )
      .map((row) => ({ ...row, resultIds: [row.resultId] })),
  );
  const readings = byId(db.all('SELECT id, state, problem, scanId, otherScanId FROM readings'));
  const orders = db.all(
    'SELECT patient, sample AS tube, state, sampleId, addedAt FROM orders WHERE clearance IS NULL ORDER BY id',
  );
  const scansIn = Map.groupBy(scans.values(), ({ measurementId }) => measurementId);
  const measurementsOf = Map.groupBy(measurements.values(), ({ sampleId }) => sampleId);
  const counted = (measurementId) => (scansIn.get(measurementId) ?? []).filter(({ state }) => state === 'counted');
  return {
    ...{ scans, measurements, samples, readings, orders, scansIn, measurementsOf, counted },
    countedOfSample: (id) => measurementsOf.get(id).flatMap((one) => counted(one.id)),
    ownerOf: (scanId) => samples.get(measurements.get(scans.get(scanId).measurementId).sampleId),
    listed: [...samples.values()].filter(({ isListed }) => isListed),
  };
}

export const isOpen = ({ state }) => state !== 'complete' && state !== 'ended';

/** What a person would call the state of things: an undo must bring all of it back, and a refusal change none of it. */
function outline({ scans, listed, readings, orders }) {
  return [
    ...[...scans.values()].map(
      (one) => `scan ${one.id}: ${one.state} in ${one.measurementId}, replicate ${one.replicate}`,
    ),
    ...listed.map((one) => `sample ${one.id}: ${one.patient} ${one.tube} ${one.status} ${one.call} ${one.review}`),
    ...[...readings.values()].map((one) => `file ${one.id}: ${one.state} ${one.scanId}`),
    ...orders.map((one) => `order: ${one.patient} ${one.tube} ${one.state}`),
  ];
}

export function differences(before, after) {
  const [was, is] = [before, after].map((record) => new Set(outline(record)));
  return [...[...was.difference(is)].map((line) => `- ${line}`), ...[...is.difference(was)].map((line) => `+ ${line}`)];
}
