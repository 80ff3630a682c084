export const amounts = `
-- JSON: what the assay measures, with its unit and the laboratory's reference range. Null for a class.
ALTER TABLE assays ADD COLUMN quantity TEXT;

-- JSON: the value, its interval and its flag. Null unless the status is 'measured'.
ALTER TABLE results ADD COLUMN amount TEXT;
DROP INDEX resultsInBrief;
CREATE INDEX resultsInBrief ON results (id, status, call, modelId, score, distance, axisShift, amount);
`;
