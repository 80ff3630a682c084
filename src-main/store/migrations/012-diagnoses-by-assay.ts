// Until now a sample had one test, whose assay its reference diagnosis was for.
export const diagnosesByAssay = `
CREATE TABLE newDiagnoses (
  sampleId INTEGER NOT NULL REFERENCES samples,
  assayId INTEGER NOT NULL REFERENCES assays,
  label TEXT NOT NULL,
  enteredAt INTEGER NOT NULL,
  extras TEXT NOT NULL DEFAULT '{}',
  PRIMARY KEY (sampleId, assayId)
) STRICT, WITHOUT ROWID;
INSERT INTO newDiagnoses
  SELECT sampleId, (SELECT assayId FROM tests WHERE sampleId = diagnoses.sampleId ORDER BY id LIMIT 1), label, enteredAt, extras
  FROM diagnoses WHERE sampleId IN (SELECT sampleId FROM tests);
DROP TABLE diagnoses;
ALTER TABLE newDiagnoses RENAME TO diagnoses;
`;
