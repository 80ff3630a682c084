export const cohortsAndTraining = `
-- What the reference method found. The audit trail keeps earlier values.
CREATE TABLE diagnoses (
  sampleId INTEGER PRIMARY KEY REFERENCES samples,
  label TEXT NOT NULL,
  enteredAt INTEGER NOT NULL,
  extras TEXT NOT NULL DEFAULT '{}'
) STRICT;

-- A cohort's spectra and labels never change. Its revision counts changes to its exclusions and further columns.
CREATE TABLE cohorts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  assayId INTEGER NOT NULL REFERENCES assays,
  name TEXT NOT NULL COLLATE NOCASE,
  createdAt INTEGER NOT NULL,
  revision INTEGER NOT NULL DEFAULT 1,
  partsKey TEXT NOT NULL UNIQUE,
  facts TEXT NOT NULL,
  extras TEXT NOT NULL DEFAULT '[]',
  UNIQUE (assayId, name)
) STRICT;

-- In parts, so that no one read or write keeps the station waiting. They are written before their cohort's row.
CREATE TABLE cohortParts (
  partsKey TEXT NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (partsKey, part)
) STRICT;

CREATE TABLE exclusions (
  cohortId INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
  row INTEGER NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (cohortId, row)
) STRICT, WITHOUT ROWID;

CREATE TABLE recipes (name TEXT PRIMARY KEY COLLATE NOCASE, json TEXT NOT NULL) STRICT;

-- The queue of the training process. A training names its model once it has made one.
CREATE TABLE jobs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  cohortId INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
  modelId INTEGER REFERENCES models,
  kind TEXT NOT NULL,
  title TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('queued', 'done', 'failed', 'dismissed')),
  attempts INTEGER NOT NULL DEFAULT 0,
  createdAt INTEGER NOT NULL,
  failure TEXT,
  finding TEXT,
  request TEXT NOT NULL,
  exclusions TEXT NOT NULL,
  answer TEXT
) STRICT;
CREATE INDEX jobsByModel ON jobs (modelId);
CREATE INDEX jobsByCohort ON jobs (cohortId);

-- As much of a model's file as its card shows.
CREATE TABLE modelCards (modelId INTEGER PRIMARY KEY REFERENCES models, json TEXT NOT NULL) STRICT;

-- Known only for a model trained on this station. The key is that of the table of patients.
CREATE TABLE modelPatients (
  modelId INTEGER NOT NULL REFERENCES models,
  patientKey TEXT NOT NULL,
  PRIMARY KEY (modelId, patientKey)
) STRICT, WITHOUT ROWID;

-- A verification names the technique, sampling mode, specimen and instrument that it holds for.
CREATE TABLE modelEvents (
  id INTEGER PRIMARY KEY,
  modelId INTEGER NOT NULL REFERENCES models,
  event TEXT NOT NULL CHECK (event IN ('approved', 'verified', 'retired')),
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  note TEXT,
  context TEXT
) STRICT;
CREATE INDEX eventsByModel ON modelEvents (modelId);
`;
