// Run by reader-contract.test.ts in a process of its own, under a memory cap. Prints what broke the contract.
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { isRefusal } from '../../src-shared/refusal.ts';
import { fingerprint } from '../../src-shared/spectrum/fingerprint.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { AWKWARD_FILES, corpusBytes, corpusEntries } from './support.ts';

const rounds = Number(process.argv[2]);
const random = seededRandom(5);
const below = (limit) => Math.floor(random() * limit);
const EXTREMES = [
  [255, 255, 255, 255],
  [255, 255, 255, 127],
  [0, 0, 0, 0],
  [64, 66, 15, 0],
  [0, 0, 192, 127],
  [...Buffer.from('9e99')],
  [...Buffer.from('\n",;')],
];

function mutated(original) {
  const bytes = Uint8Array.from(original);
  for (let change = below(4); change >= 0; change--) {
    // Most of a file is values; its structure lies near the start.
    const at = below(Math.min(bytes.length - 4, [64, 600, 3000, Infinity][below(4)]));
    bytes.set(random() < 0.5 ? [below(256)] : EXTREMES[below(EXTREMES.length)], random() < 0.5 ? at : at & ~3);
  }
  return bytes;
}

const faults = [];
const outcomes = { read: 0, refused: 0 };
for (const { file } of [...corpusEntries('read'), ...corpusEntries('refuse'), ...AWKWARD_FILES]) {
  const original = corpusBytes(file);
  for (let round = 0; round < rounds; round++) {
    const cut = below(random() < 0.5 ? original.length : Math.min(original.length, 1500));
    try {
      const { spectra } = readSpectra(round % 4 ? mutated(original) : original.subarray(0, cut));
      if (!spectra.every(({ x, y }) => x.length === y.length && x.every(Number.isFinite))) throw new Error('Bad axis');
      const acquisition = toAcquisition(spectra[0], { technique: null, unit: round % 2 ? 'counts' : 'absorbance' });
      if (![acquisition.precision, ...fingerprint(acquisition)].every(Number.isFinite))
        throw new Error('Bad fingerprint');
      outcomes.read++;
    } catch (error) {
      if (isRefusal(error)) outcomes.refused++;
      else faults.push(`${file}, round ${round}: ${error.stack.split('\n', 3)}`);
    }
  }
}
console.log(JSON.stringify({ faults, ...outcomes, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
