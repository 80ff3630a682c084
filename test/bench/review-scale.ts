// Times Review's and Quality's calls on a year's store, none of it reviewed: npx node test/bench/review-scale.ts
import { median } from 'd3-array';
import { openStation, setUpBench } from '../support/station.ts';

const SAMPLES = 11_112;
const SCANS_EACH = 9;
const { station, call, close } = openStation();
const { assayId, benchId, folderId } = await setUpBench(call);
const { db } = station;

// The rows are made up, and as large as real ones. One in ten is a control's run.
db.transaction(() => {
  const facts = JSON.stringify({ classes: ['negative', 'positive'], positive: 'positive' });
  const model = { assayId, version: 1, state: 'approved', createdAt: 0, sha256: '', facts, json: ' '.repeat(4e6) };
  const modelId = db.insert('models', model);
  db.update('assays', assayId, { modelId });
  const file = { folderId, path: '', size: 0, modifiedAt: 0, seenAt: 0, arrival: 'live', format: '', spectrumCount: 1 };
  const readingId = db.insert('readings', {
    fileId: db.insert('files', file),
    member: 0,
    state: 'filed',
    unit: '',
    time: 0,
  });
  const evidence = JSON.stringify({ replicates: [] }).padEnd(9000);
  for (let i = 0; i < SAMPLES; i++) {
    const time = Date.now() - (SAMPLES - i) * 2_800_000;
    const controlId = i % 20 < 2 ? (i % 20) + 1 : null;
    const label = controlId === 1 || (!controlId && i % 7 === 0) ? 'positive' : 'negative';
    const patientId = db.insert('patients', { key: `P${i}`, patient: `P${i}`, isControl: Number(!!controlId) });
    const times = { firstScanAt: time, lastScanAt: time, touchedAt: time };
    const screened = { closedBy: 'complete', protocolId: 1, modelId, screenedRevision: 1 };
    const sampleId = db.insert('samples', { patientId, benchId, controlId, simulated: 1, ...times, ...screened });
    const outcome = {
      status: 'called',
      call: label,
      probabilities: '{}',
      score: Math.sin(i),
      distance: 0.5,
      reasons: '[]',
    };
    const grounds = {
      replicatesPassed: 3,
      replicatesWanted: 3,
      modelId,
      protocolId: 1,
      software: '',
      inputs: '',
      evidence,
    };
    const resultId = db.insert('results', { sampleId, version: 1, createdAt: time, ...outcome, ...grounds });
    db.update('samples', sampleId, { resultId });
    db.insert('diagnoses', { sampleId, label, enteredAt: time });
    for (let scan = 0; scan < SCANS_EACH; scan++) db.insert('scans', { sampleId, readingId, time, state: 'counted' });
  }
});

for (const [name, input] of [
  ['review.list', {}],
  ['review.list', { show: 'all', text: 'P12' }],
  ['review.choices', {}],
  ['controls.list', { benchId }],
  ['monitoring.get', { assayId, days: 364 }],
]) {
  const times = [];
  for (let repeat = 0; repeat < 7; repeat++) {
    const start = process.threadCpuUsage();
    await call(name, input);
    const { user, system } = process.threadCpuUsage(start);
    times.push((user + system) / 1000);
  }
  console.log(`${median(times).toFixed(0).padStart(4)} ms of CPU  ${name} ${JSON.stringify(input)}`);
}
close();
