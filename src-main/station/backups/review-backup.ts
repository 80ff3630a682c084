import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ParsedInput } from '../../../src-shared/api/contract.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { NOBODY } from '../calls/caller.ts';
import type { Connection } from '../calls/connection.ts';
import type { StationOptions } from '../options.ts';
import { Station } from '../station.ts';
import { unpackInto } from './restore.ts';

const copyFolder = ({ dataFolder }: StationOptions): string => join(dataFolder, 'reviewing');

/** Another station's patients must not stay behind on this computer. */
export function removeReviewedCopy(real: StationOptions): void {
  rmSync(copyFolder(real), { recursive: true, force: true, maxRetries: 5 });
}

/** A station on a read-only copy of the backup. It is never started, so it watches no folder and sends nothing. */
export async function openBackupForReview(
  real: StationOptions,
  connection: Connection,
  { path, username, password }: ParsedInput<'backups.review'>,
): Promise<Station> {
  let station: Station | undefined;
  try {
    const { problems } = await unpackInto(real, path, copyFolder(real));
    station = new Station({ ...real, dataFolder: copyFolder(real), reviewing: path });
    const user = await station.credentials.authenticate(NOBODY, username, password);
    if (user.role !== 'manager') throw new Refusal('Only one of the backup’s own managers can review it.');
    station.sessions.of(connection).begin(user);
    if (problems.length > 0) station.faults.set('backup', `This backup does not pass its check. ${problems[0]}`);
    return station;
  } catch (error) {
    station?.close();
    removeReviewedCopy(real);
    throw error;
  }
}
