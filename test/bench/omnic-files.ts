import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { evenAxis } from '../../src-shared/formats/file-spectrum.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { scratchFolder } from '../support/scratch.ts';

export const FILE_COUNT = Number(process.env.BENCH_FILES ?? 3000);
const AXIS = evenAxis(399.6747, 4000.122, 7469);

let folder;

/** Simulated dry serum, three deposits a patient, on OMNIC's usual 7,469 points. Written once for each run. */
export function omnicFolder() {
  if (folder) return folder;
  folder = scratchFolder();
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
