// Times are milliseconds since the epoch. Large columns come last, so that SQLite can skip them.
export const samplesAndScans = `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

-- An edit adds a row, so that a result can name the protocol that it was judged by.
CREATE TABLE protocols (id INTEGER PRIMARY KEY, json TEXT NOT NULL) STRICT;

CREATE TABLE assays (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL COLLATE NOCASE UNIQUE,
  protocolId INTEGER NOT NULL REFERENCES protocols,
  modelId INTEGER REFERENCES models
) STRICT;

CREATE TABLE models (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  assayId INTEGER NOT NULL REFERENCES assays,
  version INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('draft', 'approved', 'retired')),
  createdAt INTEGER NOT NULL,
  sha256 TEXT NOT NULL,
  facts TEXT NOT NULL,
  json TEXT NOT NULL,
  UNIQUE (assayId, version)
) STRICT;

CREATE TABLE benches (
  id INTEGER PRIMARY KEY,
  assayId INTEGER NOT NULL REFERENCES assays,
  instrument TEXT NOT NULL COLLATE NOCASE,
  lastBackgroundAt INTEGER,
  UNIQUE (assayId, instrument)
) STRICT;

CREATE TABLE folders (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  benchId INTEGER NOT NULL REFERENCES benches,
  unit TEXT NOT NULL,
  pattern TEXT NOT NULL,
  readTitles INTEGER NOT NULL,
  watched INTEGER NOT NULL
) STRICT;

CREATE TABLE seenFiles (
  folderId INTEGER NOT NULL REFERENCES folders,
  path TEXT NOT NULL,
  size INTEGER NOT NULL,
  modifiedAt INTEGER NOT NULL,
  PRIMARY KEY (folderId, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE blobs (id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, bytes BLOB NOT NULL) STRICT;

-- One row for each content that a path has held.
CREATE TABLE files (
  id INTEGER PRIMARY KEY,
  folderId INTEGER NOT NULL REFERENCES folders,
  path TEXT NOT NULL,
  sha256 TEXT REFERENCES blobs (sha256),
  size INTEGER NOT NULL,
  modifiedAt INTEGER NOT NULL,
  seenAt INTEGER NOT NULL,
  arrival TEXT NOT NULL CHECK (arrival IN ('live', 'catch-up', 'import')),
  format TEXT NOT NULL,
  spectrumCount INTEGER NOT NULL,
  grid TEXT,
  points INTEGER
) STRICT;
CREATE INDEX filesByPath ON files (folderId, path);
CREATE INDEX filesByFolder ON files (folderId);

CREATE TABLE patients (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  patient TEXT NOT NULL,
  name TEXT NOT NULL DEFAULT '',
  secondId TEXT NOT NULL DEFAULT '',
  birthDate TEXT NOT NULL DEFAULT '',
  measuredAt INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX patientsByTime ON patients (measuredAt);

CREATE TABLE samples (
  id INTEGER PRIMARY KEY,
  patientId INTEGER NOT NULL REFERENCES patients,
  benchId INTEGER NOT NULL REFERENCES benches,
  name TEXT,
  nameKey TEXT,
  simulated INTEGER NOT NULL,
  firstScanAt INTEGER NOT NULL,
  lastScanAt INTEGER NOT NULL,
  touchedAt INTEGER NOT NULL,
  closedBy TEXT CHECK (closedBy IN ('complete', 'gap', 'operator', 'release')),
  -- Set by the first result: later protocols and models apply to new samples only.
  protocolId INTEGER REFERENCES protocols,
  modelId INTEGER REFERENCES models,
  -- The queue of the analysis process: a sample needs screening while these two differ.
  revision INTEGER NOT NULL DEFAULT 1,
  screenedRevision INTEGER NOT NULL DEFAULT 0,
  resultId INTEGER REFERENCES results
) STRICT;
CREATE INDEX samplesByPatient ON samples (patientId);
CREATE INDEX samplesByBench ON samples (benchId, lastScanAt);
CREATE INDEX samplesByName ON samples (nameKey) WHERE nameKey IS NOT NULL;
CREATE INDEX samplesByResult ON samples (resultId);
CREATE INDEX openSamples ON samples (touchedAt) WHERE closedBy IS NULL;
CREATE INDEX unscreenedSamples ON samples (touchedAt) WHERE revision <> screenedRevision;

CREATE TABLE placements (
  id INTEGER PRIMARY KEY,
  benchId INTEGER NOT NULL REFERENCES benches,
  patient TEXT NOT NULL,
  sampleName TEXT,
  sampleId INTEGER REFERENCES samples,
  placedAt INTEGER NOT NULL,
  endsAt INTEGER NOT NULL,
  -- Its sample needs no more scans, so it claims nothing further.
  spent INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX placementsByBench ON placements (benchId, placedAt);
CREATE INDEX placementsBySample ON placements (sampleId);

CREATE TABLE scans (
  id INTEGER PRIMARY KEY,
  sampleId INTEGER NOT NULL REFERENCES samples,
  -- Its most precise source.
  readingId INTEGER NOT NULL REFERENCES readings,
  replicate INTEGER,
  sequence INTEGER,
  time INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('counted', 'excluded', 'superseded')),
  -- Set where the bench alone said whose it is.
  placementId INTEGER REFERENCES placements
) STRICT;
CREATE INDEX scansBySample ON scans (sampleId);

CREATE TABLE scanCorrections (
  id INTEGER PRIMARY KEY,
  scanId INTEGER NOT NULL REFERENCES scans,
  action TEXT NOT NULL CHECK (action IN ('excluded', 'reassigned')),
  reason TEXT NOT NULL,
  sampleId INTEGER NOT NULL REFERENCES samples,
  replicate INTEGER,
  state TEXT NOT NULL
) STRICT;
CREATE INDEX correctionsByScan ON scanCorrections (scanId);

-- One spectrum of one file, and what became of it. A file that holds none has one reading, to carry its refusal.
CREATE TABLE readings (
  id INTEGER PRIMARY KEY,
  fileId INTEGER NOT NULL REFERENCES files,
  member INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'filed', 'waiting', 'background', 'replaced', 'dismissed')),
  unit TEXT NOT NULL,
  technique TEXT,
  time INTEGER NOT NULL,
  acquiredAt INTEGER,
  precision REAL,
  scanId INTEGER REFERENCES scans,
  problem TEXT,
  cause TEXT,
  suggestions TEXT,
  -- The sample and the scan that its problem is about.
  sampleId INTEGER REFERENCES samples,
  otherScanId INTEGER REFERENCES scans,
  directions TEXT NOT NULL DEFAULT '{}',
  UNIQUE (fileId, member)
) STRICT;
CREATE INDEX readingsByScan ON readings (scanId);
CREATE INDEX readingsByAcquisition ON readings (acquiredAt) WHERE acquiredAt IS NOT NULL;
CREATE INDEX pendingReadings ON readings (id) WHERE state = 'pending';
CREATE INDEX waitingReadings ON readings (time) WHERE state = 'waiting';
CREATE INDEX readingsBySample ON readings (sampleId) WHERE sampleId IS NOT NULL;
CREATE INDEX readingsByOtherScan ON readings (otherScanId) WHERE otherScanId IS NOT NULL;

CREATE VIRTUAL TABLE fingerprints USING rtree (
  readingId, low0, high0, low1, high1, low2, high2, low3, high3, low4, high4
);

-- A row with a version never changes. A row without one says that its sample is waiting, and is replaced.
CREATE TABLE results (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sampleId INTEGER NOT NULL REFERENCES samples,
  version INTEGER,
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
  UNIQUE (sampleId, version)
) STRICT;

CREATE TABLE worklist (
  patientKey TEXT NOT NULL,
  sampleKey TEXT NOT NULL,
  patient TEXT NOT NULL,
  sample TEXT,
  name TEXT NOT NULL,
  secondId TEXT NOT NULL,
  birthDate TEXT NOT NULL,
  addedAt INTEGER NOT NULL,
  UNIQUE (patientKey, sampleKey)
) STRICT;
CREATE INDEX worklistBySample ON worklist (sampleKey);

CREATE TABLE audit (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  before TEXT,
  after TEXT,
  reason TEXT,
  hash TEXT NOT NULL
) STRICT;
`;
