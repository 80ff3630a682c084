import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makePrivateFolder } from '../../src-main/store/private-folder.ts';
import { amideJson } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStation } from '../support/station.ts';

const modeOf = (folder: string): string => (statSync(folder).mode & 0o777).toString(8);

function folderWithMode(mode: string): string {
  const folder = scratchFolder();
  chmodSync(folder, mode);
  return folder;
}

test.each([
  ['755', '700'],
  ['775', '770'],
  ['777', '777'],
])('a data folder made beforehand as %s becomes %s: only those who may write keep it', async (before, after) => {
  const { data, call, close } = openStation({ data: folderWithMode(before) });
  onTestFinished(close);
  expect(modeOf(data)).toBe(after);
  expect((await call('station.status')).exposure).toBeNull();
});

test('a folder that holds other files keeps its permissions, and the window says so', async () => {
  const data = folderWithMode('755');
  writeFileSync(join(data, 'rota.txt'), '');
  const { call, close } = openStation({ data });
  onTestFinished(close);
  expect(modeOf(data)).toBe('755');
  expect((await call('station.status')).exposure).toMatch('a folder of its own');
});

test('amide restore closes the folder that it restores into', async () => {
  const source = openStation();
  source.close();
  const data = folderWithMode('755');
  const restored = await amideJson('restore', join(source.data, 'amide.sqlite'), '--data', data, '--reason', 'New PC');
  expect([modeOf(data), restored.warnings]).toEqual(['700', []]);
});

describe('on Windows, with a stand-in for icacls', () => {
  const INHERITED = 'BUILTIN\\Users:(I)(OI)(CI)(RX)';

  /** Answers a way to read the grants that were asked for. */
  function pretendWindows(listing: string, exitCode = 0): () => string {
    const system = scratchFolder();
    const [program, log] = [join(system, 'System32/icacls.exe'), join(system, 'log')];
    mkdirSync(join(system, 'System32'));
    const script = `#!/bin/sh\n[ $# = 1 ] && { printf %s '${listing}'; exit; }\necho "$@" >${log}; exit ${exitCode}`;
    writeFileSync(program, script, { mode: 0o755 });
    vi.stubEnv('SystemRoot', system);
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => {
      platform.mockRestore();
      vi.unstubAllEnvs();
    });
    return () => (existsSync(log) ? readFileSync(log, 'utf8') : '');
  }

  test('a folder made beforehand loses what it inherits', () => {
    const [folder, granted] = [scratchFolder(), pretendWindows(INHERITED)];
    expect(makePrivateFolder(folder)).toBeNull();
    expect(granted()).toContain(`${folder} /inheritance:r /grant:r *S-1-5-18`);
  });

  test('permissions that an administrator has set are kept', () => {
    const granted = pretendWindows('LAB\\Spectroscopy:(OI)(CI)(M)');
    expect(makePrivateFolder(scratchFolder())).toBeNull();
    expect(granted()).toBe('');
  });

  test('a failure is told at every start', () => {
    const folder = join(scratchFolder(), 'new');
    pretendWindows(INHERITED, 5);
    expect(makePrivateFolder(folder)).toMatch('icacls ended with code 5');
    expect(makePrivateFolder(folder)).toMatch('icacls ended with code 5');
  });
});
