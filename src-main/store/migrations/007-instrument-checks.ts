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

-- How far the sample's bands lay from the model's, in cm-1: worked out from its evidence, for Monitoring.
ALTER TABLE results ADD COLUMN axisShift REAL;
DROP INDEX resultsInBrief;
CREATE INDEX resultsInBrief ON results (id, status, call, modelId, score, distance, axisShift);

-- A card counts the calls of its model's own thresholds from the held-out cases.
UPDATE modelCards SET json = json_set(json, '$.heldOut',
  json(ifnull((SELECT iif(json_valid(models.json), models.json -> 'heldOut', NULL) FROM models WHERE id = modelId), '[]')))
  WHERE json_valid(json);

-- JSON: the objections that an override answers.
ALTER TABLE modelEvents ADD COLUMN objections TEXT;

-- For a cohort of samples measured here: the sample behind each row, and its diagnosis at the time and the row's scans.
CREATE TABLE cohortSamples (
  cohortId INTEGER NOT NULL REFERENCES cohorts ON DELETE CASCADE,
  row INTEGER NOT NULL,
  sampleId INTEGER NOT NULL,
  label TEXT NOT NULL,
  scanIds TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (cohortId, row)
) STRICT, WITHOUT ROWID;
-- Such a row's sample is named 'NAME #ID', and its source is that name and the replicate.
INSERT INTO cohortSamples (cohortId, row, sampleId, label)
  SELECT cohortId, row, CAST(substr(sample, length(rtrim(sample, '0123456789')) + 1) AS INTEGER), label
  FROM (SELECT cohorts.id AS cohortId, each.key AS row, value ->> 'sample' AS sample, value ->> 'label' AS label,
      value ->> 'source' AS source
    FROM cohorts JOIN cohortParts USING (partsKey),
      json_each(iif(json_valid(CAST(bytes AS TEXT)), CAST(bytes AS TEXT), '{}'), '$.rows') AS each
    WHERE part = 0)
  WHERE sample GLOB '* #[0-9]*' AND instr(source, sample || ', replicate ') = 1;
`;
