import { type LockSettings, lockSettingsSchema, type Person } from '../../src-shared/api/accounts.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database } from './database.ts';
import { readSettings } from './settings.ts';
import type { Tables } from './tables.ts';

/** `failures` counts wrong passwords since the last right one, or the last lockout. */
export type UserRow = Tables['users'];

export function hasUsers(db: Database): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM users)') === 1;
}

export function listUsers(db: Database): UserRow[] {
  return db.select('users', 'ORDER BY disabled, key');
}

export function getUser(db: Database, id: number): UserRow {
  return db.row('users', id);
}

export function findUser(db: Database, username: string): UserRow | undefined {
  return db.select('users', 'WHERE key = ?', identifierKey(username)).at(0);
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
