// npm run check:install: installs Amide as a newcomer does, with the npm that Node 20 and 22 ship and with no Python or
// compiler on the PATH: from a clone, from its tarball and from its git URL. Then it runs the command in each.
// With --clone-only it takes a third of the time.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { cohortRows } from '../support/cohort-files.ts';
import { scratchFolder } from '../support/scratch.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';
import { ROOT, run } from './run.ts';

const OLDEST_NPM = '10.8.2';
const SALIVA = 'covid-saliva-ftir-wood';
const QUIETLY = ['--loglevel', 'error', '--prefer-offline'];

type Options = { cwd: string; env: NodeJS.ProcessEnv };

const systemPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
const systemTool = (name: string): string => systemPath.map((folder) => join(folder, name)).find(existsSync) ?? name;

const npmFolder = scratchFolder();
run('npm', ['install', '--prefix', npmFolder, ...QUIETLY, `npm@${OLDEST_NPM}`]);

function environmentWith(...tools: string[]): NodeJS.ProcessEnv {
  const bin = scratchFolder();
  symlinkSync(join(npmFolder, 'node_modules/npm/bin/npm-cli.js'), join(bin, 'npm'));
  for (const tool of ['node', 'git', 'sh', ...tools]) symlinkSync(systemTool(tool), join(bin, tool));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|ELECTRON_|NODE$|PYTHON$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), PATH: bin };
}

/** A repository of the files as they are now, committed or not. */
function snapshot(): string {
  const repository = scratchFolder();
  const git = ['--git-dir', repository, '--work-tree', ROOT, '-c', 'user.name=Test', '-c', 'user.email=test@localhost'];
  run('git', ['init', '--quiet', '--bare', '--initial-branch', 'main', repository]);
  run('git', [...git, 'add', '--all']);
  run('git', [...git, 'commit', '--quiet', '--no-verify', '--message', 'Snapshot']);
  return repository;
}

const answerOf = (command: string, args: string[], options: Options) =>
  JSON.parse(run(command, [...args, '--json'], { ...options, stdio: 'pipe' }));

async function checkCommand(program: string, env: NodeJS.ProcessEnv): Promise<void> {
  const options = { cwd: scratchFolder(), env };
  const amide = (line: string) => answerOf(program, line.split(' '), options);
  amide('simulate cohort --cohort --protocol saliva-slide --patients 30');
  amide('train cohort/cohort.csv --recipe pls-da --out model.json');
  amide('simulate export --protocol saliva-slide --patients 3 --pace 0');
  const { scans, results } = amide('screen export --model model.json --data data');
  assert.equal(scans, 9);
  assert(results.some(({ status }: { status: string }) => status === 'called'));
  assert(amide('verify --data data').ok);

  const server = spawn(program, ['serve', '--data', 'data', '--json'], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(createInterface(server.stdout), 'line', { signal: AbortSignal.timeout(60_000) });
    assert.match(await (await fetch(JSON.parse(line).url)).text(), /<title>Amide<\/title>/);
  } finally {
    server.kill();
  }
}

function screenSaliva(clone: Options): void {
  const amide = (...args: string[]) => answerOf('npm', ['run', '-s', 'amide', '--', ...args], clone);
  const [folder, model] = [scratchFolder(), join(scratchFolder(), 'model.json')];
  const { rows } = cohortRows(SALIVA);
  for (const { patient, replicate, spectrum } of rows) {
    const text = writeSpectrum(spectrum, { format: 'omnic-csv', unit: 'absorbance' });
    writeFileSync(join(folder, `${patient}_${replicate}.csv`), text);
  }
  amide('train', sharedPath('cohorts', SALIVA, 'spectra.csv'), '--recipe', 'pls-da', '--out', model);
  const { scans, refused, results } = amide('screen', folder, '--model', model);
  assert.deepEqual([scans, refused], [rows.length, []]);
  assert.equal(results.length, new Set(rows.map(({ patient }) => patient)).size);
  assert(results.some(({ status }: { status: string }) => status === 'called'));
}

function checkClone(repository: string): Options {
  const clone = { cwd: scratchFolder(), env: environmentWith() };
  const isLockMarked = (): boolean =>
    JSON.parse(readFileSync(join(clone.cwd, 'package-lock.json'), 'utf8')).packages['node_modules/better-sqlite3']
      .gypfile === false;
  run('git', ['clone', '--quiet', repository, '.'], clone);
  assert.equal(run('npm', ['--version'], { ...clone, stdio: 'pipe' }).trim(), OLDEST_NPM);
  assert(isLockMarked(), 'package-lock.json has lost "gypfile": false. Run "npm run dependencies", and commit it.');
  run('npm', ['install', ...QUIETLY], clone);
  assert(isLockMarked(), 'npm install left a lock file from which npm 10 cannot install');
  if (!sharedIsMissing) screenSaliva(clone);

  // A developer adds a package with the system's own npm, and npm 10 must still unpack SQLite from that lock file.
  const added = scratchFolder();
  writeFileSync(join(added, 'package.json'), '{"name": "added", "version": "1.0.0"}');
  run(systemTool('npm'), ['install', '--save-dev', ...QUIETLY, added], clone);
  assert(isLockMarked(), 'Adding a dependency left a lock file from which npm 10 cannot install');
  rmSync(join(clone.cwd, 'node_modules/better-sqlite3'), { recursive: true });
  run('npm', ['install', ...QUIETLY], clone);
  console.log('A clone: installed twice and built');
  return clone;
}

function tarballOf(clone: Options): string {
  const packed = scratchFolder();
  run('npm', ['pack', '--silent', '--pack-destination', packed], clone);
  return join(packed, readdirSync(packed)[0]);
}

async function checkPackage(source: string, env: NodeJS.ProcessEnv): Promise<void> {
  const cwd = scratchFolder();
  run('npm', ['install', '--prefix', cwd, ...QUIETLY, source], { cwd, env });
  await checkCommand(join(cwd, 'node_modules/.bin/amide'), env);
  console.log(`${source}: installed, screened and served`);
}

const repository = snapshot();
const clone = checkClone(repository);
if (!process.argv.includes('--clone-only')) {
  await checkPackage(tarballOf(clone), environmentWith());
  // npm runs `git submodule`, a shell script that needs these.
  await checkPackage(`git+${pathToFileURL(repository).href}#main`, environmentWith('basename', 'sed', 'uname'));
}
