import { userInfo } from 'node:os';
import type { Verification } from '../../../src-shared/api/records.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { spawnNodeProcess } from '../../analysis/processes/channel.ts';
import { type Restore, restoreBackup } from '../../station/backups/restore.ts';
import { verifyData } from '../../station/verify/verify.ts';
import { dataFolderOf } from '../data-location.ts';
import { type OutputOptions, print } from './output.ts';

interface DataOptions extends OutputOptions {
  data?: string;
}

function summarise({ ok, problems, notes, checked, lastEntry }: Verification): string {
  const { auditEntries, files, signatures, recomputed } = checked;
  return [
    ...problems,
    ...notes.map((note) => `Note: ${note}`),
    `Audit entries: ${auditEntries}. Stored files: ${files}. Signatures: ${signatures}. Results computed again: ${recomputed}.`,
    ...(lastEntry ? [`The audit trail ends with entry ${lastEntry.id}, hash ${lastEntry.hash}.`] : []),
    ok ? 'No problem was found.' : `Found ${formatCount(problems.length, 'problem')}.`,
  ].join('\n');
}

export async function runVerify(options: DataOptions): Promise<void> {
  const verification = await verifyData(dataFolderOf(options.data), spawnNodeProcess);
  print(options, verification, summarise);
  process.exitCode = verification.ok ? 0 : 1;
}

export async function runRestore(path: string, options: DataOptions & Omit<Restore, 'path' | 'actor'>): Promise<void> {
  const place = { dataFolder: dataFolderOf(options.data), spawnProcess: spawnNodeProcess };
  const restored = await restoreBackup(place, { ...options, path, actor: `Command line (${userInfo().username})` });
  for (const warning of restored.warnings) console.error(warning);
  print(options, restored, ({ keptIn }) => `Restored. Any database that it replaced is kept in ${keptIn}.`);
}
