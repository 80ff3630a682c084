// npm run check:install: installs the committed tree from its tarball and from its git URL, each into an empty folder,
// with nothing on the PATH but the system's own Node, npm and git, and runs the command there.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '../support/scratch.ts';
import { ROOT, run } from './run.ts';

const SYSTEM_PATH = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const bin = scratchFolder();
for (const tool of ['node', 'npm', 'npx', 'git', 'sh', 'env', 'basename', 'sed', 'uname']) {
  symlinkSync(SYSTEM_PATH.map((folder) => join(folder, tool)).find(existsSync), join(bin, tool));
}
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache))|ELECTRON_|NODE$)/.test(name),
);
const env = { ...Object.fromEntries(inherited), PATH: bin };
console.log(`Installing with Node ${run('node', ['--version'], { env, stdio: 'pipe' }).trim()}`);

async function checkInstall(source) {
  const cwd = scratchFolder();
  run('npm', ['install', '--prefix', cwd, '--loglevel', 'error', source], { cwd, env });
  const program = join(cwd, 'node_modules/.bin/amide');
  const amide = (line) => JSON.parse(run(program, [...line.split(' '), '--json'], { cwd, env, stdio: 'pipe' }));
  amide('simulate cohort --cohort --protocol saliva-slide --patients 30');
  amide('train cohort/cohort.csv --recipe pls-da --out model.json');
  amide('simulate export --protocol saliva-slide --patients 3 --pace 0');
  const { scans, results } = amide('screen export --model model.json --data data');
  assert.equal(scans, 9);
  assert(results.some(({ status }) => status === 'called'));
  assert(amide('verify --data data').ok);

  const server = spawn(program, ['serve', '--data', 'data', '--json'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(createInterface(server.stdout), 'line', { signal: AbortSignal.timeout(60_000) });
    assert.match(await (await fetch(JSON.parse(line).url)).text(), /<title>Amide<\/title>/);
  } finally {
    server.kill();
  }
  console.log(`${source}: installed, screened and served`);
}

const packed = scratchFolder();
run('npm', ['pack', '--silent', '--pack-destination', packed]);
await checkInstall(join(packed, readdirSync(packed)[0]));
const commit = run('git', ['rev-parse', 'HEAD'], { stdio: 'pipe' }).trim();
await checkInstall(`git+${pathToFileURL(ROOT).href}#${commit}`);
