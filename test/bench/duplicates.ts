// How duplicate detection fares on every real cohort: npx node test/bench/duplicates.ts
import { randomNormal } from 'd3-random';
import { fileSpectrum } from '../../src-shared/formats/file-spectrum.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { compareAcquisitions } from '../../src-shared/spectrum/compare-acquisitions.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { cohortSpectra, EXPORTS, indexEntry, isOffered, REPROCESSINGS, withNoise } from '../spectrum/copies.ts';

const COHORTS = [
  'covid-saliva-ftir-wood',
  'covid-serum-raman-yin',
  'olive-oil-atr-ftir-quadram',
  'tablets-nir-dyrby',
  'covid-saliva-raman-milan',
];
const [PRECISE, FOUR_DECIMALS, TWO_DECIMALS] = ['OMNIC CSV', 'A at four decimals', '%T at two decimals'];
const random = seededRandom(1);

const share = (flags) => `${flags.filter(Boolean).length}/${flags.length}`;
const isFound = (a, b) => isOffered(indexEntry(a), indexEntry(b));

function distinctPairs(first, second) {
  const [printsA, printsB] = [first.map(indexEntry), second.map(indexEntry)];
  const counts = { pairs: 0, candidates: 0, same: 0, possible: 0, distinct: 0 };
  for (let i = 0; i < first.length; i++) {
    for (let j = 0; j < i; j++) {
      const overlaps = isOffered(printsB[j], printsA[i]);
      counts.pairs++;
      counts.candidates += Number(overlaps);
      if (overlaps || i - j < 30) counts[compareAcquisitions(first[i], second[j])]++;
    }
  }
  return counts;
}

/** 100,000 simulated spectra with a cohort's own mean and covariance, by random mixtures of its members. */
function candidatesAmong100000(spectra) {
  const normal = randomNormal.source(random)(0, 1 / Math.sqrt(8));
  const prints = Array.from({ length: 3000 }, () => {
    const y = spectra[0].y.map((_, i) => spectra.slice(0, 10).reduce((sum, each) => sum + each.y[i] / 10, 0));
    for (let term = 0; term < 4; term++) {
      const [weight, a, b] = [normal(), ...[0, 1].map(() => spectra[Math.floor(random() * spectra.length)].y)];
      for (let i = 0; i < y.length; i++) y[i] += weight * (a[i] - b[i]);
    }
    return indexEntry(toAcquisition(fileSpectrum({ x: spectra[0].x, y }), { technique: null, unit: 'counts' }));
  });
  const overlaps = prints.reduce(
    (sum, print, i) => sum + prints.slice(0, i).filter((other) => isOffered(other, print)).length,
    0,
  );
  return (1e5 * overlaps) / ((prints.length * (prints.length - 1)) / 2);
}

for (const name of COHORTS.filter((cohort) => cohort.includes(process.argv[2] ?? ''))) {
  const spectra = await cohortSpectra(name);
  const unit = name.includes('milan') ? 'counts' : 'absorbance';
  const formats = Object.keys(EXPORTS).slice(0, unit === 'counts' ? 3 : undefined);
  const some = spectra.filter((_, i) => i % Math.ceil(spectra.length / 60) === 0);
  const all = (format) => spectra.map((spectrum) => EXPORTS[format](spectrum, unit));
  console.log(
    `\n${name}: ${candidatesAmong100000(spectra).toFixed(1)} candidates a scan among 100,000 simulated from it`,
  );

  const precise = all(PRECISE);
  console.log('distinct scans, seven digits', distinctPairs(precise, precise));
  if (unit !== 'counts')
    console.log('distinct scans, %T at two decimals', distinctPairs(all(TWO_DECIMALS), all(TWO_DECIMALS)));

  const missed = {};
  for (const spectrum of some) {
    const copies = formats.map((format) => EXPORTS[format](spectrum, unit));
    for (const [i, a] of copies.entries()) {
      for (const [j, b] of copies.slice(0, i).entries()) {
        const key = `${formats[i]} against ${formats[j]}`;
        if (compareAcquisitions(a, b) !== 'same' || !isFound(a, b)) missed[key] = (missed[key] ?? 0) + 1;
      }
    }
  }
  console.log('re-exports not merged', missed);

  for (const [change, reprocess] of Object.entries(REPROCESSINGS)) {
    const results = [PRECISE, FOUR_DECIMALS].map((format) => {
      const pairs = some.map((spectrum) => [
        EXPORTS[PRECISE](spectrum, unit),
        EXPORTS[format](reprocess(spectrum), unit),
      ]);
      return `${format}: held ${share(pairs.map(([a, b]) => compareAcquisitions(a, b) === 'possible'))}, indexed ${share(pairs.map(([a, b]) => isFound(a, b)))}`;
    });
    console.log(change.padEnd(20), results.join('; '));
  }

  for (const noise of unit === 'counts' ? [] : [1e-4, 1e-5, 3e-6]) {
    const results = [
      [PRECISE, PRECISE],
      [TWO_DECIMALS, TWO_DECIMALS],
      [PRECISE, TWO_DECIMALS],
      [FOUR_DECIMALS, TWO_DECIMALS],
    ].map((pair) =>
      share(
        some.map(
          (spectrum) =>
            compareAcquisitions(...pair.map((format) => EXPORTS[format](withNoise(spectrum, noise, random)))) ===
            'distinct',
        ),
      ),
    );
    console.log(
      `rescans with noise ${noise} kept apart (precise, both %T, precise and %T, A and %T):`,
      results.join(' '),
    );
  }
}
