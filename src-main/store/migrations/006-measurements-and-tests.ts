// Each old sample becomes a sample, a measurement and a test, all under its ID, which the audit trail and signatures name.

const instruments = `
CREATE TABLE instruments (id INTEGER PRIMARY KEY, name TEXT NOT NULL) STRICT;
INSERT INTO instruments (name) SELECT instrument FROM benches GROUP BY instrument ORDER BY min(id);

-- Every name that it has had, since cohorts and verifications name instruments as they were called then.
CREATE TABLE instrumentNames (
  name TEXT PRIMARY KEY COLLATE NOCASE,
  instrumentId INTEGER NOT NULL REFERENCES instruments
) STRICT;
INSERT INTO instrumentNames SELECT name, id FROM instruments;

CREATE TABLE newBenches (
  id INTEGER PRIMARY KEY,
  assayId INTEGER NOT NULL REFERENCES assays,
  instrumentId INTEGER NOT NULL REFERENCES instruments,
  lastBackgroundAt INTEGER,
  -- The bench of 'amide screen', which runs the model that it is given, approved or not.
  isCommandLine INTEGER NOT NULL DEFAULT 0 CHECK (isCommandLine IN (0, 1)),
  -- Another number whenever one of its control runs appears or has another result.
  runsStamp INTEGER NOT NULL DEFAULT 0,
  UNIQUE (assayId, instrumentId)
) STRICT;
INSERT INTO newBenches
  SELECT benches.id, assayId, instrumentId, lastBackgroundAt, assays.name = 'Command line' AND instrument = 'Command line', 0
  FROM benches JOIN assays ON assays.id = assayId JOIN instrumentNames ON instrumentNames.name = instrument;
`;

const scans = `
CREATE TABLE newScans (
  id INTEGER PRIMARY KEY,
  measurementId INTEGER NOT NULL REFERENCES measurements,
  -- Its most precise source.
  readingId INTEGER NOT NULL REFERENCES readings,
  replicate INTEGER,
  sequence INTEGER,
  -- By the instrument's clock, and by the station's.
  time INTEGER NOT NULL,
  arrivedAt INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('counted', 'excluded', 'superseded')),
  simulated INTEGER NOT NULL CHECK (simulated IN (0, 1)),
  -- Set where the bench alone said whose it is.
  placementId INTEGER REFERENCES placements,
  -- The scan that was saved in its place.
  replacedById INTEGER REFERENCES scans
) STRICT;

-- A sample used to stay marked once a simulated scan had been moved into it. Its own scans then have to show the mark.
CREATE TEMP TABLE received AS SELECT DISTINCT after ->> 'sampleId' AS sampleId FROM audit
  WHERE action = 'scan.reassigned' AND json_valid(after);
INSERT INTO newScans
  SELECT scans.id, scans.sampleId, readingId, replicate, sequence, scans.time, ifnull(seenAt, scans.time), scans.state,
    CASE WHEN NOT origin.simulated THEN 0
      WHEN origin.id NOT IN received OR key GLOB 'SIM-*' OR instr(key, 'SIMULATED') THEN 1
      ELSE ifnull((SELECT instr(bytes, CAST('SIM-' AS BLOB)) OR instr(bytes, CAST('imulated' AS BLOB))
        OR instr(bytes, CAST('IMULATED' AS BLOB)) FROM blobs WHERE sha256 = files.sha256), 1) END,
    placementId, NULL
  FROM scans LEFT JOIN readings ON readings.id = readingId LEFT JOIN files ON files.id = fileId
    LEFT JOIN samples origin ON origin.id =
      ifnull((SELECT sampleId FROM scanCorrections WHERE scanId = scans.id ORDER BY id LIMIT 1), scans.sampleId)
    LEFT JOIN patients ON patients.id = origin.patientId;
DROP TABLE received;
CREATE INDEX scansByMeasurement ON newScans (measurementId);

-- What a scan was before a person changed it.
CREATE TABLE newScanCorrections (
  id INTEGER PRIMARY KEY,
  scanId INTEGER NOT NULL REFERENCES scans,
  action TEXT NOT NULL CHECK (action IN ('excluded', 'reassigned', 'reinstated')),
  reason TEXT NOT NULL,
  measurementId INTEGER NOT NULL REFERENCES measurements,
  replicate INTEGER,
  state TEXT NOT NULL CHECK (state IN ('counted', 'excluded', 'superseded')),
  -- JSON: the scans that its measurement had then, but for superseded ones.
  companions TEXT NOT NULL,
  -- Shared by the changes that can only be undone together, such as the two halves of a swap.
  groupId INTEGER
) STRICT;
CREATE INDEX correctionsByGroup ON newScanCorrections (groupId) WHERE groupId IS NOT NULL;
INSERT INTO newScanCorrections SELECT *, (SELECT json_group_array(id) FROM scans WHERE sampleId = own.sampleId AND state <> 'superseded'
    AND NOT EXISTS (SELECT 1 FROM scanCorrections WHERE scanId = scans.id AND id > own.id AND sampleId <> own.sampleId)), NULL
  FROM scanCorrections own;

CREATE TABLE newPlacements (
  id INTEGER PRIMARY KEY,
  benchId INTEGER NOT NULL REFERENCES benches,
  patient TEXT NOT NULL,
  sampleName TEXT,
  -- The operator's answer where the patient had just been measured. Nothing comes of it until a scan does.
  intent TEXT CHECK (intent IN ('repeat', 'new')),
  measurementId INTEGER REFERENCES measurements,
  placedAt INTEGER NOT NULL,
  endsAt INTEGER NOT NULL,
  -- Its measurement needs no more scans, so it claims none, not even one that arrived while it lasted.
  isFinished INTEGER NOT NULL DEFAULT 0 CHECK (isFinished IN (0, 1))
) STRICT;
INSERT INTO newPlacements SELECT id, benchId, patient, sampleName, NULL, sampleId, placedAt, endsAt, spent FROM placements;

-- The edition of the readers that took the file in, and that must read it ever after.
ALTER TABLE readings ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
-- The measurement that its "repeat or new specimen?" is about.
ALTER TABLE readings ADD COLUMN measurementId INTEGER REFERENCES measurements;
UPDATE readings SET measurementId = sampleId WHERE problem = 'repeat-or-new';
UPDATE readings SET suggestions = (SELECT json_group_array(json_object('patient', value, 'sample', NULL))
  FROM json_each(suggestions)) WHERE suggestions IS NOT NULL;
UPDATE readings
  SET directions = json_remove(json_set(directions, '$.measurementId', directions ->> 'sampleId'), '$.sampleId')
  WHERE directions ->> 'sampleId' IS NOT NULL;
CREATE INDEX dismissedReadings ON readings (time) WHERE state = 'dismissed';
`;

const measurements = `
CREATE TABLE measurements (
  id INTEGER PRIMARY KEY,
  sampleId INTEGER NOT NULL REFERENCES samples,
  benchId INTEGER NOT NULL REFERENCES benches,
  state TEXT NOT NULL CHECK (state IN ('requested', 'measuring', 'failed', 'complete', 'ended')),
  endedBy TEXT CHECK (endedBy IN ('gap', 'operator', 'signature')),
  -- Why a manager asked for it.
  repeatReason TEXT,
  -- Set where a person said that it is a repeat of that measurement, or a new specimen after it.
  followsId INTEGER REFERENCES measurements,
  -- Set by its first result: later protocols apply to new measurements only.
  protocolId INTEGER REFERENCES protocols,
  scanCount INTEGER NOT NULL DEFAULT 0,
  countedScans INTEGER NOT NULL DEFAULT 0,
  -- By the instrument's clock.
  firstScanAt INTEGER NOT NULL,
  lastScanAt INTEGER NOT NULL,
  -- The same for the scans that count, and never later than they arrived.
  startedAt INTEGER NOT NULL,
  measuredAt INTEGER NOT NULL,
  -- By the station's clock.
  touchedAt INTEGER NOT NULL,
  -- The queue of the screening process: it is due while the first and the last of these differ.
  revision INTEGER NOT NULL DEFAULT 1,
  assessedRevision INTEGER NOT NULL DEFAULT 0,
  screenedRevision INTEGER NOT NULL DEFAULT 0,
  verdict TEXT NOT NULL DEFAULT 'waiting' CHECK (verdict IN ('waiting', 'invalid', 'sound')),
  replicatesPassed INTEGER NOT NULL DEFAULT 0,
  replicatesWanted INTEGER NOT NULL,
  CHECK ((state = 'ended') = (endedBy IS NOT NULL))
) STRICT;
INSERT INTO measurements
  SELECT samples.id, samples.id, benchId,
    CASE WHEN closedBy = 'complete' THEN 'complete' WHEN closedBy IS NOT NULL THEN 'ended'
      WHEN repeatReason IS NOT NULL AND ifnull(counted, 0) = 0 THEN 'requested'
      WHEN status = 'invalid' THEN 'failed' ELSE 'measuring' END,
    CASE closedBy WHEN 'complete' THEN NULL WHEN 'release' THEN 'signature' ELSE closedBy END,
    repeatReason, NULL, samples.protocolId, ifnull(total, 0), ifnull(counted, 0), firstScanAt, lastScanAt,
    ifnull(firstCounted, min(firstScanAt, touchedAt)), ifnull(lastCounted, min(lastScanAt, touchedAt)), touchedAt,
    revision, screenedRevision, screenedRevision,
    CASE WHEN evidence IS NULL OR NOT json_valid(evidence) THEN 'waiting' ELSE evidence ->> 'verdict' END,
    ifnull(replicatesPassed, 0),
    coalesce(replicatesWanted, (SELECT json ->> '$.replicates.target' FROM benches JOIN assays ON assays.id = assayId
      JOIN protocols ON protocols.id = assays.protocolId WHERE benches.id = benchId), 1)
  FROM samples LEFT JOIN results ON results.id = resultId LEFT JOIN (
    SELECT measurementId, count(*) AS total, sum(state = 'counted') AS counted,
      min(min(time, arrivedAt)) FILTER (WHERE state = 'counted') AS firstCounted,
      max(min(time, arrivedAt)) FILTER (WHERE state = 'counted') AS lastCounted
    FROM newScans GROUP BY measurementId) ON measurementId = samples.id;
CREATE INDEX measurementsBySample ON measurements (sampleId);
CREATE INDEX measurementsByBench ON measurements (benchId, measuredAt);
CREATE INDEX openMeasurements ON measurements (touchedAt) WHERE state IN ('requested', 'measuring', 'failed');
CREATE INDEX dueMeasurements ON measurements (touchedAt) WHERE revision <> screenedRevision;

-- What a measurement's scans amount to now. A result keeps a copy of its own.
CREATE TABLE assessments (
  measurementId INTEGER PRIMARY KEY REFERENCES measurements,
  reasons TEXT NOT NULL,
  evidence TEXT NOT NULL
) STRICT;
INSERT INTO assessments SELECT samples.id, evidence -> 'reasons', evidence
  FROM samples JOIN results ON results.id = resultId WHERE json_valid(evidence);

-- The quality limits that a model's cohort suggests, so that scans can be checked without the model.
CREATE TABLE modelLimits (modelId INTEGER PRIMARY KEY REFERENCES models, json TEXT) STRICT;
INSERT INTO modelLimits SELECT id, iif(json_valid(json), json -> 'qualityLimits', NULL) FROM models;

CREATE TABLE newSamples (
  id INTEGER PRIMARY KEY,
  patientId INTEGER NOT NULL REFERENCES patients,
  -- The tube's ID.
  name TEXT,
  nameKey TEXT,
  -- Set where it is one run of a control, and no patient's.
  controlLotId INTEGER REFERENCES controls,
  simulated INTEGER NOT NULL CHECK (simulated IN (0, 1)),
  -- False where it has no scan, no signature and no question about it: it then shows nowhere.
  isListed INTEGER NOT NULL DEFAULT 0 CHECK (isListed IN (0, 1))
) STRICT;
INSERT INTO newSamples
  SELECT samples.id, patientId, samples.name, nameKey, controlId,
    ifnull(key GLOB 'SIM-*' OR instr(key, 'SIMULATED') OR (SELECT max(simulated AND state = 'counted') OR min(simulated)
      FROM newScans WHERE measurementId = samples.id), 0),
    scanCount > 0 OR signatureId IS NOT NULL OR state = 'requested' OR EXISTS (SELECT 1 FROM readings
      WHERE readings.sampleId = samples.id AND readings.state IN ('waiting', 'pending') AND problem <> 'repeat-or-new')
  FROM samples JOIN measurements ON measurements.id = samples.id LEFT JOIN patients ON patients.id = patientId;

-- Of listed samples. A patient with none shows nowhere.
ALTER TABLE patients ADD COLUMN sampleCount INTEGER NOT NULL DEFAULT 0;
UPDATE patients SET measuredAt = 0;
UPDATE patients SET sampleCount = listed.count, measuredAt = listed.measuredAt
  FROM (SELECT patientId, count(*) AS count, max(measuredAt) AS measuredAt FROM newSamples JOIN measurements USING (id)
    WHERE isListed GROUP BY patientId) listed WHERE patientId = patients.id;
`;

const tests = `
-- One assay on one sample.
CREATE TABLE tests (
  id INTEGER PRIMARY KEY,
  sampleId INTEGER NOT NULL REFERENCES samples,
  assayId INTEGER NOT NULL REFERENCES assays,
  -- The measurement that is reported, and a repeat that has not taken its place.
  measurementId INTEGER NOT NULL REFERENCES measurements,
  repeatId INTEGER REFERENCES measurements,
  resultId INTEGER REFERENCES results,
  review TEXT NOT NULL CHECK (review IN ('pending', 'repeat', 'amended', 'released', 'rejected', 'withdrawn')),
  -- The latest signature, and what it covers: a result, or as JSON the scans that were rejected.
  decision TEXT NOT NULL CHECK (decision IN ('unsigned', 'released', 'rejected', 'withdrawn')),
  signatureId INTEGER REFERENCES signatures,
  signedResultId INTEGER,
  rejectedScans TEXT,
  -- Goes up when the patient's details change, which a result's ID would not show.
  detailsVersion INTEGER NOT NULL DEFAULT 1,
  -- What Review sorts and filters by, so that a page is read straight from an index. Controls have no rank.
  calledPositive INTEGER NOT NULL DEFAULT 0 CHECK (calledPositive IN (0, 1)),
  reviewRank INTEGER,
  benchId INTEGER NOT NULL REFERENCES benches,
  measuredAt INTEGER NOT NULL,
  UNIQUE (sampleId, assayId)
) STRICT;
INSERT INTO tests
  SELECT samples.id, samples.id, assayId, samples.id, iif(state = 'requested', samples.id, NULL),
    iif(results.version IS NOT NULL AND scanCount > 0, samples.resultId, NULL), 'pending',
    CASE WHEN signed.id IS NULL THEN 'unsigned' WHEN signed.decision = 'released' THEN 'released'
      WHEN earlier.decision = 'released' THEN 'withdrawn' ELSE 'rejected' END,
    signatureId, iif(signed.decision = 'released', signedResultId, NULL), NULL, detailsVersion, 0, NULL,
    samples.benchId, measuredAt
  FROM samples JOIN measurements ON measurements.id = samples.id LEFT JOIN benches ON benches.id = samples.benchId
    LEFT JOIN results ON results.id = samples.resultId LEFT JOIN signatures signed ON signed.id = signatureId
    LEFT JOIN signatures earlier ON earlier.id = signed.amendsId;

-- A rejection covers the scans that the trail says nothing more about since.
UPDATE tests SET rejectedScans = (SELECT json_group_array(id) FROM newScans WHERE measurementId = tests.id
    AND NOT EXISTS (SELECT 1 FROM audit WHERE subject = 'scan ' || newScans.id
      AND audit.id > (SELECT min(id) FROM audit WHERE subject = 'signature ' || signatureId)))
  WHERE decision IN ('rejected', 'withdrawn');
-- A real sample that was released as simulated was never sent, and needs signing again.
UPDATE tests SET signedResultId = NULL WHERE decision = 'released'
  AND (SELECT NOT simulated FROM newSamples WHERE id = tests.id)
  AND (SELECT json_valid(particulars) AND particulars ->> 'simulated' FROM reports WHERE signatureId = tests.signatureId);
UPDATE tests SET
  review = CASE WHEN decision = 'released' THEN iif(signedResultId = resultId, 'released', 'amended')
    WHEN repeatId IS NOT NULL THEN 'repeat'
    WHEN decision = 'unsigned' THEN 'pending'
    WHEN EXISTS (SELECT 1 FROM newScans WHERE measurementId = tests.id AND state = 'counted'
      AND id NOT IN (SELECT value FROM json_each(rejectedScans))) THEN 'amended'
    ELSE decision END,
  calledPositive = ifnull((SELECT call = facts ->> 'positive' FROM results JOIN models ON models.id = modelId
    WHERE results.id = resultId), 0);
UPDATE tests SET reviewRank = CASE WHEN review = 'amended' THEN 0
    WHEN review = 'repeat' THEN 3
    WHEN review <> 'pending' THEN 7
    WHEN (SELECT protocolId IS NOT NULL AND modelId IS NULL FROM samples WHERE id = tests.id) THEN 6
    WHEN calledPositive THEN 4
    ELSE CASE (SELECT status FROM results WHERE id = resultId)
      WHEN 'invalid' THEN 1 WHEN 'unfamiliar' THEN 1 WHEN 'indeterminate' THEN 2 WHEN 'called' THEN 5 ELSE 3 END END
  WHERE (SELECT isListed AND controlLotId IS NULL FROM newSamples WHERE id = tests.id);
CREATE INDEX testsByRank ON tests (reviewRank DESC, measuredAt, sampleId, benchId, assayId);
CREATE INDEX testsByTime ON tests (measuredAt);
CREATE INDEX testsByResult ON tests (resultId);

-- The model that a measurement stays with from its first result on; null where the assay had none.
CREATE TABLE testModels (
  testId INTEGER NOT NULL REFERENCES tests,
  measurementId INTEGER NOT NULL REFERENCES measurements,
  modelId INTEGER REFERENCES models,
  PRIMARY KEY (measurementId, testId)
) STRICT, WITHOUT ROWID;
INSERT INTO testModels SELECT id, id, modelId FROM samples WHERE protocolId IS NOT NULL;

-- A row never changes. Those that only said "waiting" are now their measurements' assessments.
CREATE TABLE newResults (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sampleId INTEGER NOT NULL REFERENCES samples,
  testId INTEGER NOT NULL REFERENCES tests,
  measurementId INTEGER NOT NULL REFERENCES measurements,
  version INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  status TEXT NOT NULL,
  call TEXT,
  probabilities TEXT NOT NULL,
  score REAL,
  distance REAL,
  reasons TEXT NOT NULL,
  replicatesPassed INTEGER NOT NULL,
  replicatesWanted INTEGER NOT NULL,
  modelId INTEGER REFERENCES models,
  protocolId INTEGER NOT NULL REFERENCES protocols,
  software TEXT NOT NULL,
  inputs TEXT NOT NULL,
  evidence TEXT NOT NULL,
  UNIQUE (testId, version)
) STRICT;
INSERT INTO sqlite_sequence SELECT 'newResults', seq FROM sqlite_sequence WHERE name = 'results';
INSERT INTO newResults
  SELECT id, sampleId, sampleId, sampleId, version, createdAt, status, call, probabilities, score, distance, reasons,
    replicatesPassed, replicatesWanted, modelId, protocolId, software, inputs, evidence
  FROM results WHERE version IS NOT NULL;

ALTER TABLE signatures ADD COLUMN testId INTEGER NOT NULL DEFAULT 0 REFERENCES tests;
UPDATE signatures SET testId = sampleId;
CREATE INDEX signaturesByTest ON signatures (testId);

-- The tests whose latest signature has yet to be made into a message, since no outbox was set.
CREATE TABLE unsentTests (testId INTEGER PRIMARY KEY REFERENCES tests) STRICT;
INSERT INTO unsentTests SELECT tests.id FROM tests JOIN reports USING (signatureId)
  WHERE NOT EXISTS (SELECT 1 FROM messages WHERE signatureId = tests.signatureId)
    AND (SELECT signedAt FROM signatures WHERE id = tests.signatureId) >=
      (SELECT min(at) FROM audit WHERE subject = 'outbox' AND json_valid(after) AND after ->> 'folder' <> '');

-- Results that the receiver has, though a restore lost their signatures. Each is known again by its files.
CREATE TABLE lostOrders (
  sha256 TEXT PRIMARY KEY,
  orderNumber TEXT NOT NULL,
  patient TEXT NOT NULL
) STRICT;

CREATE INDEX auditOfMoves ON audit (action) WHERE action IN ('scan.reassigned', 'scan.restored', 'patient.merged');
`;

const orders = `
CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  patientKey TEXT NOT NULL,
  -- Empty where it names no tube.
  sampleKey TEXT NOT NULL,
  patient TEXT NOT NULL,
  sample TEXT,
  name TEXT NOT NULL,
  secondId TEXT NOT NULL,
  birthDate TEXT NOT NULL,
  addedAt INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('open', 'started', 'measured')),
  sampleId INTEGER REFERENCES samples,
  -- Null while it is on the worklist. Those that were cleared together share a number.
  clearance INTEGER,
  CHECK ((state = 'open') = (sampleId IS NULL))
) STRICT;
-- A sample with no tube answers for one only where the patient had no other.
INSERT INTO orders
  SELECT entry, patientKey, sampleKey, patient, sample, name, secondId, birthDate, addedAt,
    ifnull((SELECT iif(closedBy IS NULL, 'started', 'measured') FROM samples WHERE id = answer), 'open'), answer, NULL
  FROM (SELECT rowid AS entry, *, (
    SELECT max(samples.id) FROM patients JOIN samples ON patientId = patients.id WHERE key = patientKey AND hasScans
      AND (nameKey = sampleKey OR ((touchedAt >= addedAt OR closedBy IS NULL) AND (sampleKey = '' OR (nameKey IS NULL
        AND (SELECT count(*) FROM worklist other WHERE other.patientKey = key) = 1))))
  ) AS answer FROM worklist);
DROP TABLE worklist;
CREATE UNIQUE INDEX ordersByPatient ON orders (patientKey, sampleKey) WHERE clearance IS NULL;
CREATE INDEX ordersByTube ON orders (sampleKey) WHERE clearance IS NULL;
CREATE INDEX ordersBySample ON orders (sampleId) WHERE sampleId IS NOT NULL;
CREATE INDEX ordersByClearance ON orders (clearance);
CREATE INDEX ordersToDo ON orders (state) WHERE clearance IS NULL AND state <> 'measured';
`;

const noiseKeys = `
-- Hashes of a spectrum's noise, which find a copy whose baseline was corrected.
CREATE TABLE noiseKeys (key INTEGER NOT NULL, readingId INTEGER NOT NULL, PRIMARY KEY (key, readingId))
  STRICT, WITHOUT ROWID;

-- Spectra from before these keys, whose files have yet to be read again for them.
CREATE TABLE unkeyedReadings (readingId INTEGER PRIMARY KEY) STRICT;
INSERT INTO unkeyedReadings SELECT readingId FROM fingerprints;
`;

const replacements = ['Benches', 'Scans', 'ScanCorrections', 'Placements', 'Samples', 'Results'].map((name) => {
  const table = name[0].toLowerCase() + name.slice(1);
  return `DROP TABLE ${table}; ALTER TABLE new${name} RENAME TO ${table};`;
});

export const measurementsAndTests = `
DROP TRIGGER scanArrives; DROP TRIGGER scanMoves; DROP TRIGGER resultIsRanked;
DROP TRIGGER entryArrives; DROP TRIGGER closedSampleChanges; DROP VIEW worklistProgress;
${instruments}
${scans}
${measurements}
${tests}
${orders}
${noiseKeys}
${replacements.join('\n')}
CREATE INDEX correctionsByScan ON scanCorrections (scanId);
CREATE INDEX placementsByBench ON placements (benchId, placedAt);
CREATE INDEX placementsByMeasurement ON placements (measurementId);
CREATE INDEX samplesByPatient ON samples (patientId);
CREATE INDEX samplesByName ON samples (nameKey) WHERE nameKey IS NOT NULL;
CREATE INDEX controlRuns ON samples (controlLotId) WHERE controlLotId IS NOT NULL;
-- A result's row is large, and a list of thousands needs little of it.
CREATE INDEX resultsInBrief ON results (id, status, call, modelId, score, distance);
`;
