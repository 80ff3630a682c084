// CPU time to parse 3,000 simulated OMNIC CSV files of 7,469 points: npx node test/bench/read-speed.ts FOLDER
// The files stay in FOLDER, so that `../shared/tools/peer time read FOLDER` can be timed on the same ones.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evenAxis } from '../../src-shared/formats/file-spectrum.ts';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { fingerprint, toAcquisition } from '../../src-shared/spectrum/acquisition.ts';

const [folder, count = 3000] = process.argv.slice(2);

if (!existsSync(folder)) {
  mkdirSync(folder, { recursive: true });
  const [x, random] = [evenAxis(399.6747, 4000.122, 7469), seededRandom(1)];
  for (let file = 0; file < Number(count); file++) {
    const y = x.map((position) => 0.4 * Math.exp(-(((position - 1650) / 60) ** 2)) + 0.01 + 1e-4 * random());
    writeFileSync(join(folder, `P${file}_1.CSV`), writeSpectrum({ x, y }, { format: 'omnic-csv', unit: 'absorbance' }));
  }
}

function timed(name, work) {
  const start = process.cpuUsage();
  let check = 0;
  for (const file of readdirSync(folder)) check += work(readSpectra(readFileSync(join(folder, file))).spectra[0]);
  const { user, system } = process.cpuUsage(start);
  console.log(`${name}: ${((user + system) / 1e6).toFixed(2)} CPU seconds, check ${check.toFixed(4)}`);
}

timed('Parse', ({ y }) => {
  let sum = 0;
  for (let i = 0; i < y.length; i++) sum += y[i];
  return sum;
});
timed(
  'Parse, convert and fingerprint',
  (file) => fingerprint(toAcquisition(file, { technique: 'ftir', unit: 'absorbance' }))[0],
);
