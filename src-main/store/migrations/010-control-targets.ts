export const controlTargets = `
-- What one test must make of a lot of control. A row never changes, and applies to the runs after 'lastSampleId'.
CREATE TABLE controlTargets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  controlLotId INTEGER NOT NULL REFERENCES controls,
  assayId INTEGER NOT NULL REFERENCES assays,
  lastSampleId INTEGER NOT NULL,
  expectedClass TEXT,
  value REAL,
  deviation REAL
) STRICT;

-- One file may have given a result for each test of a panel.
CREATE TABLE newLostOrders (
  sha256 TEXT NOT NULL,
  -- The name of the test's assay; empty for the bench's own. A restore gives out the IDs of later assays again.
  member TEXT NOT NULL DEFAULT '',
  orderNumber TEXT NOT NULL,
  patient TEXT NOT NULL,
  PRIMARY KEY (sha256, member)
) STRICT, WITHOUT ROWID;
INSERT INTO newLostOrders SELECT sha256, '', orderNumber, patient FROM lostOrders;
DROP TABLE lostOrders;
ALTER TABLE newLostOrders RENAME TO lostOrders;
`;
