import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { scratchFolder } from './scratch.ts';

const PYTHON = '/usr/bin/python3';
const SCRIPT = join(import.meta.dirname, '../oracles/laboratory-system.py');

export const pythonHl7IsMissing = spawnSync(PYTHON, ['-c', 'import hl7.mllp']).status !== 0;

if (pythonHl7IsMissing) {
  if (process.env.CI === 'true')
    throw new Error('python3-hl7 is missing, and with CI=true a skipped test is a failure.');
  console.warn('python3-hl7 is missing: the test against a laboratory system is skipped.');
}

/** Below those that the system hands out, so that nothing takes it while its owner is dead. */
export async function sparePort(from) {
  const server = createServer().listen(from, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return sparePort(from + 1);
  }
  await once(server.close(), 'close');
  return from;
}

export function laboratorySystem(plan) {
  const folder = scratchFolder();
  const [planFile, journal] = ['plan.json', 'journal'].map((name) => join(folder, name));
  writeFileSync(journal, '');
  writeFileSync(planFile, JSON.stringify({ ...plan, journal }));
  const entries = [];
  let child, exited;
  return {
    start() {
      child = spawn(PYTHON, [SCRIPT, planFile], { stdio: ['ignore', 'inherit', 'inherit'] });
      exited = once(child, 'exit');
    },
    kill: () => (child.kill('SIGKILL'), exited),
    /** What it has journalled of one kind, in order. */
    read(event) {
      if (child.exitCode) throw new Error('The laboratory system has failed.');
      const lines = readFileSync(journal, 'utf8').split('\n').slice(entries.length, -1);
      entries.push(...lines.map((line) => JSON.parse(line)));
      return entries.filter((entry) => entry.event === event);
    },
  };
}
