import { build } from 'electron-builder';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { ROOT } from './run.ts';

// The installer script unpacks to %TEMP%\UNPACK_DIR_NAME if that is defined, deleting what is there, and otherwise to
// a new folder at each start. The build stops before NSIS, which would have to be downloaded.
test('each start of the portable exe gets a folder of its own', async () => {
  let defines: Record<string, string> = {};
  await build({
    projectDir: ROOT,
    win: ['portable'],
    x64: true,
    prepackaged: scratchFolder(),
    config: { directories: { output: scratchFolder() }, portable: { useZip: true } },
    effectiveOptionComputed: async (computed) => {
      [defines] = computed;
      return true;
    },
  });
  expect(defines).toHaveProperty('REQUEST_EXECUTION_LEVEL');
  expect(defines).not.toHaveProperty('UNPACK_DIR_NAME');
});
