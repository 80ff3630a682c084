import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inMeasuringOrder } from '../../src-shared/formats/measuring-order.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { scratchFolder } from '../support/scratch.ts';
import { until } from '../support/station.ts';

const FILES = 500;
const REPLICATES = 4;
const WRITERS = 40;
const FORMATS = [
  ['omnic-csv', 'csv'],
  ['pe-csv', 'csv'],
  ['jcamp', 'jdx'],
];

test('500 files written in pieces, renamed and overwritten, through a lost folder, give exactly their scans', async () => {
  const bench = await openBench({ protocol: { replicates: { target: REPLICATES, minimum: 3 } } });
  const random = seededRandom(5);
  const isUnreachable = async () => (await bench.call('station.status')).folders[0].unreachable !== null;
  // The instrument goes on writing while the share is away, as it would to its own disk.
  let root = bench.path;
  const expected = new Map();

  async function writeInPieces(name, text) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    const cuts = [0, random(), random(), 1].map((share) => Math.floor(share * text.length)).sort((a, b) => a - b);
    writeFileSync(join(root, name), '');
    for (let i = 1; i < cuts.length; i++) {
      await sleep(random() < 0.15 ? 450 : 20 * random());
      appendFileSync(join(root, name), text.slice(cuts[i - 1], cuts[i]));
    }
  }

  async function measure(number) {
    const patient = `Пациент-${number}`;
    const [spare, ...spectra] = deposits(number, REPLICATES + 1);
    const [format, extension] = FORMATS[number % FORMATS.length];
    for (const [i, spectrum] of spectra.entries()) {
      const name = `${number % 2 ? 'día 1/' : ''}${patient}_${i + 1}.${extension}`;
      const text = exported(spectrum, { format });
      if (i === 0 && random() < 0.4) {
        await writeInPieces(name, exported(spare, { format }));
        await sleep(700 * random());
      }
      const temporary = random() < 0.3 ? `${name}.tmp` : name;
      await writeInPieces(temporary, text);
      renameSync(join(root, temporary), join(root, name));
      expected.set(name, hash('sha256', text));
    }
  }

  const numbers = Array.from({ length: FILES / REPLICATES }, (_, i) => i + 1);
  const writers = Array.from({ length: WRITERS }, async () => {
    for (let number; (number = numbers.shift());) await measure(number);
  });
  await until(() => expected.size > FILES / 3);
  renameSync(bench.path, (root = join(scratchFolder(), 'away')));
  await until(isUnreachable);
  renameSync(root, (root = bench.path));
  await Promise.all(writers);

  const counted = async () =>
    (await bench.samples()).flatMap(({ scans }) =>
      scans.filter(({ state }) => state === 'counted').map(({ files }) => [files[0].path, files[0].sha256]),
    );
  await expect.poll(async () => new Map(await counted()), { timeout: 60_000, interval: 500 }).toEqual(expected);
  await bench.settle();
  expect(await counted()).toHaveLength(FILES);
  expect(await bench.inbox()).toEqual([]);
  expect(await isUnreachable()).toBe(false);
  expect(new Set((await bench.samples()).map(({ status, closed }) => `${status} ${closed}`))).toEqual(
    new Set(['collected true']),
  );

  const whole = new Set(expected.values());
  const used = bench.station.db
    .column('SELECT inputs FROM results WHERE version > 0')
    .flatMap((inputs) => JSON.parse(inputs).scans);
  expect(used.filter(({ sha256 }) => !whole.has(sha256))).toEqual([]);
});

test('the folder is never written to, and a restart reads no file again', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1)));
  const snapshot = () => readdirSync(bench.path).map((name) => [name, statSync(join(bench.path, name)).ctimeMs]);
  const before = snapshot();
  await bench.restart();
  const offered = [];
  const { intake } = bench.station;
  const take = intake.take.bind(intake);
  intake.take = (folderId, files) => (offered.push(...files.map(({ path }) => path)), take(folderId, files));
  await until(() => bench.station.watches.isCaughtUp(bench.folderId));
  expect(snapshot()).toEqual(before);
  await bench.drop(named('P2', deposits(2, 1)));
  expect(offered).toEqual(['P2_1.csv']);
});

test('starting from now leaves the old files alone', async () => {
  const path = scratchFolder();
  writeFileSync(join(path, 'OLD_1.csv'), exported(deposits(1)[0]));
  const bench = await openBench({ folder: { path }, takeOldFiles: false });
  await bench.drop(named('NEW', deposits(2, 1)));
  expect(await bench.outline()).toEqual([['NEW', 'waiting', 1]]);
});

test('files go by time, and those copied together by name', () => {
  const files = [
    ['b_10', 5000],
    ['z_1', 0],
    ['b_2', 5100],
    ['a_1', 9000],
  ].map(([path, modifiedAt]) => ({ path, modifiedAt }));
  expect(inMeasuringOrder(files).map(({ path }) => path)).toEqual(['z_1', 'b_2', 'b_10', 'a_1']);
});
