import { userInfo } from 'node:os';
import { issueCodeFromOutside } from '../../station/accounts/recovery.ts';
import { dataFolderOf } from '../data-location.ts';
import { type OutputOptions, print } from './output.ts';

export function runRecoveryCode(username: string, options: OutputOptions & { data?: string }): void {
  const code = issueCodeFromOutside(dataFolderOf(options.data), userInfo().username, username);
  print(options, { code }, () => `${code}\nStart Amide, choose “Lost password” and enter this code.`);
}
