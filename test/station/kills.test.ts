import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { signIn } from '../support/accounts.ts';
import { amideJson } from '../support/cli.ts';
import { unmarkedModel } from '../support/records.ts';
import { releaseAll, specimen } from '../support/review.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startServer } from '../support/served.ts';
import { openStation, setUpBench, until } from '../support/station.ts';

const KILLS = Number(process.env.KILLS ?? 5);
const PATIENTS_A_RUN = 4;

async function readyToRelease(ready) {
  const { call } = await ready;
  await signIn(call);
  await until(async () => (await call('review.list')).rows.some(({ obstacle }) => obstacle === null));
  return { release: () => releaseAll(call) };
}

test(
  `${KILLS} kills at random moments lose nothing and repeat nothing`,
  { timeout: 60_000 + KILLS * 15_000 },
  async () => {
    const random = seededRandom(9);
    const outbox = scratchFolder();
    const first = openStation();
    const { data } = first;
    const { path } = await setUpBench(first.call, { model: await unmarkedModel() });
    await first.call('outbox.configure', {
      folder: outbox,
      sendingFacility: '',
      receivingApplication: '',
      receivingFacility: '',
    });
    first.close();

    // The laboratory's system takes each message away as soon as it appears.
    const received = [];
    const receive = () => {
      for (const name of readdirSync(outbox).filter((file) => file.endsWith('.hl7'))) {
        received.push(readFileSync(join(outbox, name), 'utf8'));
        rmSync(join(outbox, name));
      }
    };
    const receiver = setInterval(receive, 5);

    const written = new Map();
    async function measure(run) {
      for (let number = run * PATIENTS_A_RUN; number < (run + 1) * PATIENTS_A_RUN; number++) {
        for (const [i, spectrum] of specimen(number % 2 ? 'positive' : 'negative', number + 1, { step: 4 }).entries()) {
          const text = writeSpectrum(spectrum, { format: 'omnic-csv', unit: 'absorbance' });
          writeFileSync(join(path, `P${number}_${i + 1}.csv`), text);
          written.set(`P${number}_${i + 1}.csv`, hash('sha256', text));
          await sleep(30);
        }
      }
    }

    // Each resolves at a random moment of the work that it names.
    const startUp = () => sleep(400 * random());
    const intakeAndScreening = (ready) => ready.then(() => sleep(900 * random()));
    const signing = (ready) =>
      readyToRelease(ready).then(({ release }) => (release().catch(() => {}), sleep(60 * random())));
    const sending = (ready) =>
      readyToRelease(ready)
        .then(({ release }) => release())
        .then(() => sleep(40 * random()));
    const cycle = [intakeAndScreening, signing, sending, intakeAndScreening, startUp];

    for (let run = 0; run < KILLS; run++) {
      const { server, ready, exited } = startServer('--data', data);
      ready.catch(() => {});
      // Every other kill spares the child processes.
      const kill = () => process.kill(run % 2 ? -server.pid : server.pid, 'SIGKILL');
      await Promise.all([measure(run), cycle[run % cycle.length](ready).finally(kill), exited]);
    }

    const { station, call, close } = openStation({ data });
    const { db } = station;
    const signedUnderFire = db.count('SELECT count(*) FROM signatures');
    await until(() => db.count(`SELECT count(*) FROM readings WHERE state = 'filed'`) === written.size);
    await station.screening.screened();
    for (const { id } of (await call('review.list')).rows) await call('samples.finish', { id });
    await station.screening.screened();
    while ((await call('review.list')).total > 0) await releaseAll(call);
    const signed = db.column('SELECT patient FROM signatures');
    await until(async () => (await call('messages.sent')).messages.every(({ state }) => state === 'delivered'));
    clearInterval(receiver);
    receive();

    const files = db.all('SELECT path, sha256 FROM files').map((file) => [file.path, file.sha256]);
    expect(files.sort()).toEqual([...written].sort());
    expect(db.count(`SELECT count(*) FROM scans WHERE state = 'counted'`)).toBe(written.size);
    expect(new Set(signed).size).toBe(KILLS * PATIENTS_A_RUN);
    expect(received.map((message) => /\rPID\|1\|\|([^^]+)/.exec(message)[1]).sort()).toEqual(signed.sort());
    // The staging folder is removed just after its messages are recorded as delivered.
    await expect.poll(() => readdirSync(outbox), { timeout: 10_000 }).toEqual([]);
    expect(signedUnderFire).toBeGreaterThan(0);
    close();
    expect(await amideJson('verify', '--data', data)).toMatchObject({ ok: true, problems: [] });
    console.log(`${written.size} files; ${signed.length} signatures, ${signedUnderFire} of them made between kills`);
  },
);
