export const noiseKeys = `
-- Hashes of a spectrum's noise, which find a copy whose baseline was corrected.
CREATE TABLE noiseKeys (key INTEGER NOT NULL, readingId INTEGER NOT NULL, PRIMARY KEY (key, readingId))
  STRICT, WITHOUT ROWID;

-- Spectra from before these keys, whose files have yet to be read again for them.
CREATE TABLE unkeyedReadings (readingId INTEGER PRIMARY KEY) STRICT;
INSERT INTO unkeyedReadings SELECT readingId FROM fingerprints;
`;
