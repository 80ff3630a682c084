import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { readSecretFile, writeSecretFile } from '../../disk/secret-file.ts';
import { type Pairing, pairingSchema } from '../seats/pair.ts';

const OWNER_ONLY = 0o600;

const path = (): string => join(app.getPath('userData'), 'seat.json');

/** Undefined unless this account's Amide is a seat. A file that cannot be read is no pairing, and the PC pairs again. */
export function keptPairing(): Pairing | undefined {
  try {
    return readSecretFile(path(), pairingSchema);
  } catch {
    return undefined;
  }
}

export const keepPairing = (pairing: Pairing): void => writeSecretFile(path(), pairing, OWNER_ONLY);

export const forgetPairing = (): void => rmSync(path(), { force: true });
