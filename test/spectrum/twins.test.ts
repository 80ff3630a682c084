import { describe, expect, test } from 'vitest';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { compareAcquisitions } from '../../src-shared/spectrum/compare-acquisitions.ts';
import { fingerprint } from '../../src-shared/spectrum/fingerprint.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { fingerprintsOverlap } from '../../src-shared/spectrum/fingerprint.ts';
import { corpusBytes } from '../formats/support.ts';
import { sharedIsMissing } from '../support/shared-data.ts';

const members = (file, unit) =>
  readSpectra(corpusBytes(file)).spectra.map((spectrum) => () => toAcquisition(spectrum, { technique: null, unit }));

describe.skipIf(sharedIsMissing)('real files of one measurement', () => {
  const silicon = 'nCal_Qontor785_z005H12_100_1x3s';
  const polystyrene = 'PST10_iR532_Probe_100_3000msx7';
  test.each([
    ['same', 'pe-sp/BIO_COT_011.sp', 'pe-csv/Cotton - 7.csv', 'absorbance'],
    ['same', 'opus/peach_juice.0', 'opus-dpt/peach_juice.dpt', 'percent-transmittance'],
    ['same', 'opus/PLA.1', 'opus-dpt/PLA.1.dpt', 'percent-transmittance'],
    ['same', `wdf/${silicon}.wdf`, `raman-text/${silicon}.txt`, 'counts'],
    ['same', 'jcamp/PE1800.DX', 'jcamp/pacdec1.jdx', 'absorbance'],
    ['same', 'jcamp/IR.dx', 'jcamp/auto_IR.dx', 'absorbance'],
    ['possible', `spc/${silicon}.spc`, `raman-text/${silicon}.txt`, 'counts'],
    ['possible', `spc/${polystyrene}.spc`, `raman-text/${polystyrene}.txt`, 'counts'],
  ])('are %s: %s and %s', (likeness, first, second, unit) => {
    const [a, b] = [first, second].map((file) => members(file, unit)[0]());
    expect([compareAcquisitions(a, b), compareAcquisitions(b, a)]).toEqual([likeness, likeness]);
    expect(fingerprintsOverlap(fingerprint(a), fingerprint(b))).toBe(true);
  });

  test.each(['wdf/6x6.wdf', 'spc/m_ordz.spc', 'omnic-spa/wodger.spg', 'jcamp/compound.jdx'])(
    'the members of %s are distinct',
    (file) => {
      const scans = members(file, 'counts').map((acquire) => acquire());
      expect(new Set(scans.flatMap((a, i) => scans.slice(0, i).map((b) => compareAcquisitions(a, b))))).toEqual(
        new Set(['distinct']),
      );
    },
  );
});
