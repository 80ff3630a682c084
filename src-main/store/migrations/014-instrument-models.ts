export const instrumentModels = `
-- An approved model that screens on one instrument in place of the assay's own.
CREATE TABLE instrumentModels (
  assayId INTEGER NOT NULL REFERENCES assays,
  instrumentId INTEGER NOT NULL REFERENCES instruments,
  modelId INTEGER NOT NULL REFERENCES models,
  PRIMARY KEY (assayId, instrumentId)
) STRICT, WITHOUT ROWID;
`;
