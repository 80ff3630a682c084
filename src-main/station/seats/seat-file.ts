// Beside the database and not in it, so that no backup holds the key, and no restore brings back a revoked seat.
import { join } from 'node:path';
import { z } from 'zod';
import { seatSettingsSchema } from '../../../src-shared/api/seats.ts';
import { readSecretFile, writeSecretFile } from '../../disk/secret-file.ts';

const identitySchema = z.object({ key: z.string(), cert: z.string() });
/** The station's private key and certificate, in PEM. */
export type Identity = z.infer<typeof identitySchema>;

const pairedSchema = z.object({ name: z.string(), secretHash: z.string(), pairedAt: z.number(), pairedBy: z.string() });

const fileSchema = z.object({
  settings: seatSettingsSchema,
  identity: identitySchema.nullable(),
  seats: z.array(pairedSchema),
});
export type SeatFile = z.infer<typeof fileSchema>;

export const NO_SEATS: SeatFile = { settings: seatSettingsSchema.parse({}), identity: null, seats: [] };

/** Accounts that share a data folder share its group. */
const OWNER_AND_GROUP = 0o660;

const pathIn = (dataFolder: string): string => join(dataFolder, 'amide-seats.json');

export const readSeatFile = (dataFolder: string): SeatFile =>
  readSecretFile(pathIn(dataFolder), fileSchema) ?? NO_SEATS;

export function writeSeatFile(dataFolder: string, file: SeatFile): void {
  writeSecretFile(pathIn(dataFolder), file, OWNER_AND_GROUP);
}
