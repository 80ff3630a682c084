import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evenAxis } from '../../src-shared/formats/file-spectrum.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { scratchFolder } from '../support/scratch.ts';

export const FILE_COUNT = Number(process.env.BENCH_FILES ?? 3000);
const AXIS = evenAxis(399.6747, 4000.122, 7469);

/** Simulated dry serum, three deposits a patient, on OMNIC's usual 7,469 points. */
function writeFiles() {
  const folder = scratchFolder();
  const random = seededRandom(1);
  for (let patient = 0; patient < FILE_COUNT / 3; patient++) {
    for (const { replicate, spectrum } of simulateSample({ protocol: 'atr-serum', seed: patient, dryOnly: true })) {
      const inside = AXIS.map((x) => Math.min(Math.max(x, spectrum.x[0]), spectrum.x.at(-1)));
      const y = interpolate(spectrum, inside).map((value) => value + 2e-5 * random());
      const text = writeSpectrum({ x: AXIS, y }, { format: 'omnic-csv', unit: 'absorbance' });
      writeFileSync(join(folder, `SIM-${patient}_${replicate}.CSV`), text);
    }
  }
  return folder;
}

let written;

/** Each side of a workload finds the files on the disk and in the system's cache, so that neither is timed on the disk. */
export function omnicFolder() {
  written ??= writeFiles();
  execFileSync('sync');
  for (const name of readdirSync(written)) readFileSync(join(written, name));
  return written;
}
