export const candidates = `
-- A draft that runs, or ran, unseen beside its assay's approved model, on the samples measured in that time.
CREATE TABLE candidates (
  modelId INTEGER PRIMARY KEY REFERENCES models,
  since INTEGER NOT NULL,
  stoppedAt INTEGER,
  -- Set for a model that was moved to one instrument.
  instrumentId INTEGER REFERENCES instruments
) STRICT;

-- What it made of a test. This is no result: nothing but the comparison reads it, and a correction replaces it.
CREATE TABLE candidateAnswers (
  modelId INTEGER NOT NULL REFERENCES candidates,
  testId INTEGER NOT NULL REFERENCES tests,
  -- It holds for as long as the model's file and the reported measurement are these.
  sha256 TEXT NOT NULL,
  measurementId INTEGER NOT NULL REFERENCES measurements,
  revision INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  PRIMARY KEY (modelId, testId)
) STRICT;
`;
