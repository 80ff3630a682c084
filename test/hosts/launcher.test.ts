import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lockDataFolder } from '../../src-main/store/data-folder.ts';
import { AMIDE } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

/** The launcher hands over to a child only on a Node as old as 20. */
function launchOnOldNode(...args: string[]) {
  const script = join(scratchFolder(), 'old-node.cjs');
  writeFileSync(script, `Object.defineProperty(process.versions, 'napi', { value: '9' });`);
  const launcher = spawn(process.execPath, ['--require', script, AMIDE, ...args], { detached: true });
  onTestFinished(() => {
    try {
      process.kill(-launcher.pid, 'SIGKILL');
    } catch {
      // Nothing was left behind.
    }
  });
  return launcher;
}

test.each(['SIGTERM', 'SIGHUP', 'SIGKILL'] as const)('%s to amide serve frees its data folder', async (signal) => {
  const data = scratchFolder();
  const launcher = launchOnOldNode('serve', '--data', data);
  await once(launcher.stdout, 'data');
  expect(() => lockDataFolder(data)).toThrow('Another Amide');
  launcher.kill(signal);
  await expect.poll(() => void lockDataFolder(data)(), { timeout: 20_000 }).toBeUndefined();
});

test('the line to the launcher does not keep a finished command alive', async () => {
  expect(await once(launchOnOldNode('--version'), 'exit')).toEqual([0, null]);
  expect(await once(launchOnOldNode('simulate', scratchFolder(), '--patients', '1', '--pace', '0'), 'exit')).toEqual([
    0,
    null,
  ]);
});
