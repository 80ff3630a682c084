export const clinicalValues = `
-- JSON: a sample's values of clinical predictors. The audit trail keeps earlier ones, and each result those that it used.
CREATE TABLE clinicalValues (sampleId INTEGER PRIMARY KEY REFERENCES samples, json TEXT NOT NULL) STRICT;

-- JSON: the values that a row of the worklist has for the sample that answers it.
ALTER TABLE orders ADD COLUMN clinicalValues TEXT;

-- JSON: the names of the predictors that it waits for.
ALTER TABLE tests ADD COLUMN lacking TEXT;
`;
