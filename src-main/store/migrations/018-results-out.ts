export const resultsOut = `
CREATE TABLE newMessages (
  id INTEGER PRIMARY KEY,
  signatureId INTEGER NOT NULL REFERENCES signatures,
  controlId TEXT NOT NULL UNIQUE,
  -- Amide's own, which a result shares with whatever corrects or withdraws it.
  orderNumber TEXT NOT NULL,
  -- The laboratory system's. Empty where the result answers no order of its own.
  placerNumber TEXT NOT NULL DEFAULT '',
  -- The ID that it was signed under.
  patient TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('queued', 'staged', 'sent', 'delivered', 'refused', 'withheld', 'set-aside')),
  changedAt INTEGER,
  stagedIn TEXT,
  -- How often it has left, or may have, and how often the receiver answered that it had not taken it.
  tries INTEGER NOT NULL DEFAULT 0,
  refusals INTEGER NOT NULL DEFAULT 0,
  answer TEXT,
  error TEXT,
  text TEXT NOT NULL
) STRICT;
INSERT INTO newMessages (id, signatureId, controlId, orderNumber, patient, state, stagedIn, tries, text)
  SELECT id, signatureId, controlId, orderNumber, patient, state, stagedIn, state <> 'queued', text FROM messages;
DROP TABLE messages;
ALTER TABLE newMessages RENAME TO messages;
CREATE INDEX messagesByState ON messages (state);
CREATE INDEX messagesBySignature ON messages (signatureId);
CREATE INDEX messagesByOrder ON messages (orderNumber);
CREATE INDEX messagesByPlacer ON messages (placerNumber, patient, controlId);

-- The message that was lost, for the numbers that its correction must repeat.
ALTER TABLE lostOrders ADD COLUMN text TEXT;
`;
