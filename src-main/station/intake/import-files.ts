import type { CallOutput, ParsedInput } from '../../../src-shared/api/contract.ts';
import { inMeasuringOrder } from '../../../src-shared/formats/measuring-order.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getFolder } from '../../store/folders.ts';
import { type Reading, readingsOfFile, readingsOfScan } from '../../store/readings.ts';
import type { Writer } from '../transactions/writer.ts';
import { expectationOf, type Intake } from './intake.ts';
import type { Reader } from './reader.ts';

function isCopy(db: Database, { id, scanId }: Reading): boolean {
  return scanId !== null && readingsOfScan(db, scanId).some((other) => other.id < id);
}

export async function importFiles(
  db: Database,
  writer: Writer,
  reader: Reader,
  intake: Intake,
  actor: string,
  { folderId, files }: ParsedInput<'files.import'>,
): Promise<CallOutput<'files.import'>> {
  const incoming = inMeasuringOrder(files).map(({ path, modifiedAt, bytes }) => ({
    path: path.replaceAll('\\', '/'),
    size: bytes.length,
    modifiedAt: Math.floor(modifiedAt),
    seenAt: Date.now(),
    arrival: 'import' as const,
    bytes,
  }));
  const examined = await reader.calls.examineFiles(incoming, expectationOf(db, getFolder(db, folderId)));
  const fileIds = await intake.take(folderId, examined);
  writer.change(() =>
    appendAudit(db, actor, { action: 'files.imported', subject: `folder ${folderId}`, after: { fileIds } }),
  );
  const readings = fileIds.flatMap((fileId) => readingsOfFile(db, fileId));
  const filed = readings.filter(({ state }) => state === 'filed');
  const copies = filed.filter((reading) => isCopy(db, reading)).length;
  return {
    filed: filed.length - copies,
    duplicates: copies + files.length - fileIds.length,
    waiting: readings.filter(({ state }) => state === 'waiting').length,
  };
}
