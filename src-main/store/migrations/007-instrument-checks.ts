export const instrumentChecks = `
-- One spectrum of a wavenumber standard. A row never changes. Its reading is kept as a background: it is no sample's.
CREATE TABLE instrumentChecks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  instrumentId INTEGER NOT NULL REFERENCES instruments,
  readingId INTEGER NOT NULL UNIQUE REFERENCES readings,
  standard TEXT NOT NULL,
  simulated INTEGER NOT NULL CHECK (simulated IN (0, 1)),
  -- By the instrument's clock, and never later than it arrived.
  time INTEGER NOT NULL,
  -- The station's newest scan when it was filed. It corrects none up to that one.
  lastScanId INTEGER NOT NULL,
  -- Why the spectrum is too poor to use; otherwise null.
  fault TEXT,
  -- JSON: where each band was found, with its width and height.
  bands TEXT NOT NULL
) STRICT;
CREATE INDEX checksByInstrument ON instrumentChecks (instrumentId);

-- A manager's word on a check. The latest stands.
CREATE TABLE checkDecisions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  checkId INTEGER NOT NULL REFERENCES instrumentChecks,
  decision TEXT NOT NULL CHECK (decision IN ('voided', 'accepted')),
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  reason TEXT NOT NULL
) STRICT;
CREATE INDEX decisionsByCheck ON checkDecisions (checkId);

-- Control runs up to this result were judged without the rules that count across controls, and stay as they were.
INSERT INTO settings SELECT 'lastResultBeforeSharedRules', max(id) FROM results HAVING count(*) > 0;

-- How far the sample's bands lay from the model's, in cm-1: a copy from its evidence, for Monitoring.
ALTER TABLE results ADD COLUMN axisShift REAL;
DROP INDEX resultsInBrief;
CREATE INDEX resultsInBrief ON results (id, status, call, modelId, score, distance, axisShift);
`;
