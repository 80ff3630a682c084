export const ordersAndLongLists = `
-- A signature under another patient ID makes two messages: one withdraws the old order, and one begins the new.
ALTER TABLE messages RENAME TO singleMessages;
CREATE TABLE messages (
  id INTEGER PRIMARY KEY,
  signatureId INTEGER NOT NULL REFERENCES signatures,
  controlId TEXT NOT NULL UNIQUE,
  orderNumber TEXT NOT NULL,
  -- The ID that it was sent under.
  patient TEXT NOT NULL,
  -- 'withheld': nobody can tell whether it was delivered, so only a manager may send it.
  state TEXT NOT NULL CHECK (state IN ('queued', 'staged', 'delivered', 'withheld')),
  stagedIn TEXT,
  text TEXT NOT NULL
) STRICT;
INSERT INTO messages
  SELECT old.id, signatureId, controlId, first_value(controlId) OVER (PARTITION BY sampleId ORDER BY old.id),
    patient, state, stagedIn, text
  FROM singleMessages old JOIN signatures ON signatures.id = signatureId;
DROP TABLE singleMessages;
CREATE INDEX messagesByState ON messages (state);
CREATE INDEX messagesBySignature ON messages (signatureId);
CREATE INDEX messagesByOrder ON messages (orderNumber);

-- Triggers copy what Review sorts by into the sample's own row, so that a page is read straight from an index.
ALTER TABLE samples ADD COLUMN hasScans INTEGER NOT NULL DEFAULT 0;
ALTER TABLE samples ADD COLUMN resultRank INTEGER NOT NULL DEFAULT 3;
CREATE TRIGGER scanArrives AFTER INSERT ON scans BEGIN
  UPDATE samples SET hasScans = 1 WHERE id = new.sampleId AND NOT hasScans;
END;
CREATE TRIGGER scanMoves AFTER UPDATE OF sampleId ON scans BEGIN
  UPDATE samples SET hasScans = EXISTS (SELECT 1 FROM scans WHERE sampleId = samples.id)
    WHERE id IN (old.sampleId, new.sampleId);
END;
CREATE TRIGGER resultIsRanked AFTER UPDATE OF resultId ON samples BEGIN
  UPDATE samples SET resultRank = ifnull((SELECT CASE
      WHEN status IN ('invalid', 'unfamiliar') THEN 1
      WHEN status = 'indeterminate' THEN 2
      WHEN status <> 'called' THEN 3
      WHEN call = (SELECT facts ->> '$.positive' FROM models WHERE models.id = results.modelId) THEN 4
      ELSE 5 END FROM results WHERE results.id = new.resultId), 3)
    WHERE id = new.id;
END;
UPDATE samples SET resultId = resultId, hasScans = EXISTS (SELECT 1 FROM scans WHERE sampleId = samples.id);
ALTER TABLE samples ADD COLUMN reviewRank INTEGER GENERATED ALWAYS AS (CASE
  -- A sample whose every scan was moved elsewhere is nobody's to review, unless something was done about it.
  WHEN controlId IS NOT NULL OR (decision = 'pending' AND NOT hasScans) THEN NULL
  WHEN reviewState = 'amended' THEN 0
  WHEN reviewState IN ('released', 'rejected') THEN 7
  -- What was finished before its assay had a model is a cohort's material, and would otherwise wait for ever.
  WHEN decision = 'pending' AND protocolId IS NOT NULL AND modelId IS NULL THEN 6
  ELSE resultRank END) VIRTUAL;
DROP INDEX samplesByReview;
CREATE INDEX samplesByRank ON samples (reviewRank DESC, lastScanAt, id, benchId, patientId, nameKey);

-- Likewise for the worklist, whose rows still to do are counted after every scan.
ALTER TABLE worklist ADD COLUMN measured INTEGER NOT NULL DEFAULT 0;
CREATE INDEX worklistToDo ON worklist (measured) WHERE measured = 0;
CREATE VIEW worklistProgress AS SELECT rowid AS entry, EXISTS (
    SELECT 1 FROM patients JOIN samples ON patientId = patients.id WHERE key = patientKey AND closedBy IS NOT NULL
      AND (nameKey = sampleKey OR (touchedAt >= addedAt AND (sampleKey = '' OR nameKey IS NULL)))
  ) AS isMeasured FROM worklist;
CREATE TRIGGER entryArrives AFTER INSERT ON worklist BEGIN
  UPDATE worklist SET measured = 1
    WHERE rowid = new.rowid AND (SELECT isMeasured FROM worklistProgress WHERE entry = new.rowid);
END;
CREATE TRIGGER closedSampleChanges AFTER UPDATE OF closedBy, touchedAt, patientId ON samples
  WHEN old.closedBy IS NOT NULL OR new.closedBy IS NOT NULL BEGIN
  UPDATE worklist SET measured = (SELECT isMeasured FROM worklistProgress WHERE entry = worklist.rowid)
    WHERE patientKey IN (SELECT key FROM patients WHERE id IN (old.patientId, new.patientId));
END;
UPDATE worklist SET measured = (SELECT isMeasured FROM worklistProgress WHERE entry = worklist.rowid);
`;
