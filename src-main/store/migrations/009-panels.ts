export const panels = `
-- The assay whose panel it has joined, and whose protocol and benches it shares.
ALTER TABLE assays ADD COLUMN panelId INTEGER REFERENCES assays;

-- JSON: the strictest quality limits of a panel's models. Like the protocol, they are set by its first result.
ALTER TABLE measurements ADD COLUMN sharedLimits TEXT;
`;
