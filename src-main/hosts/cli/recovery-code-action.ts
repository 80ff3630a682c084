import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../../../src-shared/refusal.ts';
import { issueCodeFromOutside } from '../../station/accounts/recovery.ts';
import { openDataFolder } from '../../store/data-folder.ts';
import { DATABASE_FILE } from '../../store/database.ts';
import { dataFolderOf } from '../data-location.ts';
import { type OutputOptions, print } from './output.ts';

export function runRecoveryCode(username: string, options: OutputOptions & { data?: string }): void {
  const folder = dataFolderOf(options.data);
  if (!existsSync(join(folder, DATABASE_FILE))) throw new Refusal(`There is no Amide station in ${folder}.`);
  const data = openDataFolder(folder);
  try {
    const code = issueCodeFromOutside(data.db, userInfo().username, username);
    print(options, { code }, () => `${code}\nStart Amide, choose “Lost password” and enter this code.`);
  } finally {
    data.close();
  }
}
