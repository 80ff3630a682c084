import type { Command } from 'commander';

export function addRecordCommands(program: Command): void {
  program
    .command('verify')
    .description('check the database, the audit chain and the stored files, and compute every result again')
    .option('--data <folder>', 'a data folder, or a backup file (default: the desktop app’s data)')
    .option('--json', 'print the findings as JSON')
    .action(async (options) => (await import('./records-actions.ts')).runVerify(options));
  program
    .command('restore')
    .description('put a backup in the place of a closed station’s database, which is kept')
    .argument('<backup>')
    .requiredOption('--reason <text>', 'for the audit trail')
    .option('--data <folder>', 'the station’s data folder (default: the desktop app’s)')
    .option('--despite-problems', 'restore a backup that does not pass its check')
    .option(
      '--lose-signatures',
      'go on although signatures made since the backup are lost (default: list them and stop)',
    )
    .option('--json', 'print what was lost, and where the replaced database is kept, as JSON')
    .action(async (backup, options) => (await import('./records-actions.ts')).runRestore(backup, options));
}
