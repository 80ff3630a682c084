export const viewers = `
-- A third role, which only reads.
CREATE TABLE usersWithViewers (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  username TEXT NOT NULL,
  name TEXT NOT NULL,
  role TEXT NOT NULL CHECK (role IN ('operator', 'manager', 'viewer')),
  disabled INTEGER NOT NULL DEFAULT 0,
  passwordHash TEXT NOT NULL,
  mustChangePassword INTEGER NOT NULL DEFAULT 0,
  recoveryHash TEXT,
  recoveredAt INTEGER,
  failures INTEGER NOT NULL DEFAULT 0,
  lockedUntil INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO usersWithViewers SELECT * FROM users;
DROP TABLE users;
ALTER TABLE usersWithViewers RENAME TO users;
`;
