export const records = `
CREATE INDEX auditBySubject ON audit (subject);
CREATE TRIGGER auditIsNeverEdited BEFORE UPDATE ON audit
  BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only.'); END;
CREATE TRIGGER auditIsNeverDeleted BEFORE DELETE ON audit
  BEGIN SELECT RAISE(ABORT, 'The audit trail is append-only.'); END;

-- What a signed report says besides its signature and result, as it stood at the moment of signing.
CREATE TABLE reports (signatureId INTEGER PRIMARY KEY REFERENCES signatures, particulars TEXT NOT NULL) STRICT;

CREATE TABLE messages (
  id INTEGER PRIMARY KEY,
  signatureId INTEGER NOT NULL UNIQUE REFERENCES signatures,
  controlId TEXT NOT NULL UNIQUE,
  -- 'withheld': nobody can tell whether it was delivered, so only a manager may send it.
  state TEXT NOT NULL CHECK (state IN ('queued', 'staged', 'delivered', 'withheld')),
  stagedIn TEXT,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX messagesByState ON messages (state);

-- The backups that this database has made and not yet removed. No other file is ever removed.
CREATE TABLE backups (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  path TEXT NOT NULL,
  size INTEGER NOT NULL,
  -- The first thing that its check found wrong.
  problem TEXT
) STRICT;
`;
