export const ordersIn = `
CREATE TABLE receivedMessages (
  id INTEGER PRIMARY KEY,
  -- When it last came, and how often it has.
  receivedAt INTEGER NOT NULL,
  times INTEGER NOT NULL DEFAULT 1,
  -- The sender's address, or the file's name.
  source TEXT NOT NULL,
  sender TEXT NOT NULL,
  controlId TEXT NOT NULL,
  type TEXT NOT NULL,
  -- 'partial': some of its orders were taken, and the error names the others.
  state TEXT NOT NULL CHECK (state IN ('accepted', 'partial', 'rejected')),
  error TEXT,
  -- Its orders in a few words.
  summary TEXT NOT NULL,
  sha256 TEXT NOT NULL UNIQUE,
  -- Empty for a sheet; only the beginning of what is oversized.
  text TEXT NOT NULL
) STRICT;
CREATE INDEX receivedByTime ON receivedMessages (receivedAt);
CREATE INDEX receivedByState ON receivedMessages (state, receivedAt);

-- Null where it is for whatever its sample's bench runs.
ALTER TABLE orders ADD COLUMN assayId INTEGER REFERENCES assays;
-- Of the placer's number. Empty where it has none.
ALTER TABLE orders ADD COLUMN numberKey TEXT NOT NULL DEFAULT '';
ALTER TABLE orders ADD COLUMN facts TEXT;
ALTER TABLE orders ADD COLUMN isUrgent INTEGER NOT NULL DEFAULT 0 CHECK (isUrgent IN (0, 1));
ALTER TABLE orders ADD COLUMN origin TEXT NOT NULL DEFAULT 'import' CHECK (origin IN ('import', 'link', 'command-line'));
ALTER TABLE orders ADD COLUMN standing TEXT NOT NULL DEFAULT 'active' CHECK (standing IN ('active', 'held', 'cancelled'));
-- Why it waits for a person.
ALTER TABLE orders ADD COLUMN doubt TEXT;
-- By the sender's clock, so that an old message cannot undo a newer one.
ALTER TABLE orders ADD COLUMN statedAt INTEGER;
ALTER TABLE orders ADD COLUMN place INTEGER GENERATED ALWAYS AS (CASE
  WHEN standing = 'cancelled' OR state = 'measured' THEN iif(origin = 'import', 1, 2)
  ELSE 1 - isUrgent END) VIRTUAL;

DROP INDEX ordersByPatient;
DROP INDEX ordersToDo;
CREATE UNIQUE INDEX unnumberedOrders ON orders (patientKey, sampleKey, ifnull(assayId, 0))
  WHERE clearance IS NULL AND numberKey = '' AND origin <> 'command-line';
CREATE INDEX ordersByPatient ON orders (patientKey, clearance);
CREATE INDEX ordersByNumber ON orders (numberKey) WHERE numberKey <> '';
CREATE INDEX ordersByPlace ON orders (place) WHERE clearance IS NULL;
CREATE INDEX ordersByOrigin ON orders (origin, place, addedAt) WHERE clearance IS NULL;
CREATE INDEX ordersToDo ON orders (patientKey, sampleKey, state, standing, clearance)
  WHERE clearance IS NULL AND state <> 'measured' AND standing <> 'cancelled';
CREATE INDEX heldOrders ON orders (standing) WHERE clearance IS NULL AND standing = 'held';

-- A sample that may be the one that an order means, for a person to say.
CREATE TABLE orderOffers (
  orderId INTEGER NOT NULL REFERENCES orders ON DELETE CASCADE,
  sampleId INTEGER NOT NULL REFERENCES samples,
  isDeclined INTEGER NOT NULL DEFAULT 0 CHECK (isDeclined IN (0, 1)),
  PRIMARY KEY (orderId, sampleId)
) STRICT;
CREATE INDEX openOffers ON orderOffers (sampleId) WHERE isDeclined = 0;
CREATE INDEX declinedOffers ON orderOffers (sampleId) WHERE isDeclined;

-- The files of the orders folder whose every order was taken.
CREATE TABLE orderFiles (
  path TEXT PRIMARY KEY,
  size INTEGER NOT NULL,
  modifiedAt INTEGER NOT NULL
) STRICT;
`;
