import type { Command } from 'commander';

export function addRecoveryCodeCommand(program: Command): void {
  program
    .command('recovery-code')
    .description('issue a recovery code to a manager who has lost both password and code; close Amide first')
    .argument('<username>')
    .option('--data <folder>', 'the station’s data (default: the same as the desktop app)')
    .option('--json', 'print the code as JSON')
    .action(async (username, options) =>
      (await import('./recovery-code-action.ts')).runRecoveryCode(username, options),
    );
}
