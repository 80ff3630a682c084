export const specimenConditions = `
-- JSON: what the operator saw of a specimen. The audit trail keeps earlier notes, and each signed report its own.
CREATE TABLE specimenConditions (sampleId INTEGER PRIMARY KEY REFERENCES samples, json TEXT NOT NULL) STRICT;
`;
