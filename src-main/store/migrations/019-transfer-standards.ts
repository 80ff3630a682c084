export const transferStandards = `
-- A specimen that is measured again to move a model. Like a control's, its run is no patient's; but nothing judges it.
ALTER TABLE controls ADD COLUMN isStandard INTEGER NOT NULL DEFAULT 0;
`;
