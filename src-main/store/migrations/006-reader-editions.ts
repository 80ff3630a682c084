export const readerEditions = `
-- The edition of the readers that took the file in, and that must read it ever after.
ALTER TABLE readings ADD COLUMN edition INTEGER NOT NULL DEFAULT 1;
`;
