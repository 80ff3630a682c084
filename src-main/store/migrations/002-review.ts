export const review = `
-- An account is disabled and never deleted, so that its name is never given to someone else.
CREATE TABLE users (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  username TEXT NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('operator', 'manager')),
  disabled INTEGER NOT NULL DEFAULT 0,
  passwordHash TEXT NOT NULL,
  mustChangePassword INTEGER NOT NULL DEFAULT 0,
  recoveryHash TEXT,
  recoveredAt INTEGER,
  failures INTEGER NOT NULL DEFAULT 0,
  lockedUntil INTEGER NOT NULL DEFAULT 0
) STRICT;

-- One lot of one control material.
CREATE TABLE controls (
  id INTEGER PRIMARY KEY,
  assayId INTEGER NOT NULL REFERENCES assays,
  key TEXT NOT NULL,
  code TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('positive', 'negative', 'blank')),
  lot TEXT NOT NULL,
  expectedClass TEXT,
  replicates INTEGER NOT NULL,
  required INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  retiredAt INTEGER
) STRICT;
CREATE UNIQUE INDEX controlsInUse ON controls (assayId, key) WHERE retiredAt IS NULL;
CREATE INDEX controlsByKey ON controls (key);

CREATE TABLE correctiveActions (
  id INTEGER PRIMARY KEY,
  sampleId INTEGER NOT NULL REFERENCES samples,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  -- The manager found that the fault did not touch the patients' results.
  resultsStand INTEGER NOT NULL
) STRICT;
CREATE INDEX actionsBySample ON correctiveActions (sampleId);

-- A row never changes. It holds the patient's details as they were signed.
CREATE TABLE signatures (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sampleId INTEGER NOT NULL REFERENCES samples,
  resultId INTEGER REFERENCES results,
  decision TEXT NOT NULL CHECK (decision IN ('released', 'rejected')),
  amendsId INTEGER REFERENCES signatures,
  signedAt INTEGER NOT NULL,
  signer TEXT NOT NULL,
  username TEXT NOT NULL,
  meaning TEXT NOT NULL,
  comment TEXT NOT NULL,
  controlOverride TEXT,
  patient TEXT NOT NULL,
  patientName TEXT NOT NULL,
  secondId TEXT NOT NULL,
  birthDate TEXT NOT NULL
) STRICT;
CREATE INDEX signaturesBySample ON signatures (sampleId);
CREATE INDEX signaturesByResult ON signatures (resultId);

-- The row of a control's reserved ID is no patient. A merged record names the one that took its samples.
ALTER TABLE patients ADD COLUMN isControl INTEGER NOT NULL DEFAULT 0;
ALTER TABLE patients ADD COLUMN mergedInto INTEGER REFERENCES patients;

ALTER TABLE samples ADD COLUMN controlId INTEGER REFERENCES controls;
ALTER TABLE samples ADD COLUMN decision TEXT NOT NULL DEFAULT 'pending'
  CHECK (decision IN ('pending', 'repeat', 'released', 'rejected'));
ALTER TABLE samples ADD COLUMN repeatReason TEXT;
ALTER TABLE samples ADD COLUMN signatureId INTEGER REFERENCES signatures;
-- Goes up when the patient's details change, which a result's ID would not show.
ALTER TABLE samples ADD COLUMN detailsVersion INTEGER NOT NULL DEFAULT 1;
-- The result that the latest signature covers; null once the patient's details have changed.
ALTER TABLE samples ADD COLUMN signedResultId INTEGER;
ALTER TABLE samples ADD COLUMN reviewState TEXT GENERATED ALWAYS AS (
  iif(decision = 'released' AND signedResultId IS NOT resultId, 'amended', decision)
) VIRTUAL;
CREATE INDEX samplesByReview ON samples (reviewState, lastScanAt) WHERE controlId IS NULL;
-- A result's row is large, and a list of thousands needs little of it.
CREATE INDEX resultsInBrief ON results (id, status, call, modelId, score, distance);
CREATE INDEX samplesByTime ON samples (lastScanAt);
CREATE INDEX controlRuns ON samples (controlId, lastScanAt) WHERE controlId IS NOT NULL;
`;
