import { type LockSettings, lockSettingsSchema, type Person } from '../../src-shared/api/accounts.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database, Flag } from './database.ts';
import { readSettings } from './settings.ts';

export interface UserRow extends Person {
  id: number;
  disabled: Flag;
  passwordHash: string;
  mustChangePassword: Flag;
  recoveryHash: string | null;
  recoveredAt: number | null;
  /** Wrong passwords since the last right one, or the last lockout. */
  failures: number;
  lockedUntil: number;
}

export function hasUsers(db: Database): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM users)') === 1;
}

export function listUsers(db: Database): UserRow[] {
  return db.all('SELECT * FROM users ORDER BY disabled, key');
}

export function getUser(db: Database, id: number): UserRow {
  return db.get('SELECT * FROM users WHERE id = ?', id);
}

export function findUser(db: Database, username: string): UserRow | undefined {
  return db.find('SELECT * FROM users WHERE key = ?', identifierKey(username));
}

export function insertUser(db: Database, user: Person & Pick<UserRow, 'passwordHash' | 'mustChangePassword'>): UserRow {
  return getUser(db, db.insert('users', { ...user, key: identifierKey(user.username) }));
}

export function updateUser(db: Database, id: number, changes: Partial<Omit<UserRow, 'id' | 'username'>>): void {
  db.update('users', id, changes);
}

export function lockSettings(db: Database): LockSettings {
  return readSettings(db, 'lock', lockSettingsSchema);
}
