import { describe, expect, it } from 'vitest';
import { createBarcodeReader } from '../../src-renderer/bench/barcode.ts';

/** Keys are 5 ms apart unless `gap` says otherwise; a number among them is a further pause. */
function barcodes(keys: (string | number)[], { gap = 5, repeat = false } = {}) {
  const read = createBarcodeReader();
  let timeStamp = 10_000;
  return keys.flatMap((key) => {
    timeStamp += typeof key === 'number' ? key : gap;
    const reading = typeof key === 'string' ? read({ key, timeStamp, repeat: repeat && key.length === 1 }) : null;
    if (reading?.kind === 'garbled') return [null];
    return reading?.kind === 'barcode' ? [reading.text] : [];
  });
}

describe('the barcode reader', () => {
  it('reads codes that end in Enter or Tab, through the Shift keys between their letters', () => {
    expect(barcodes(['Shift', 'P', 'Shift', 'X', ...'-007', 'Enter', ...'0042', 'Tab'])).toEqual(['PX-007', '0042']);
  });

  it('leaves a quick typist and a held key alone', () => {
    expect(barcodes([...'P-007', 'Enter'], { gap: 80 })).toEqual([]);
    expect(barcodes([...'0000', 'Enter'], { repeat: true })).toEqual([]);
  });

  it('forgets what was typed a while before', () => {
    expect(barcodes([...'abc', 2000, ...'P-007', 'Enter'])).toEqual(['P-007']);
  });

  it('tells a barcode that ran into typed keys, so that its Enter sends no password', () => {
    expect(barcodes(['p', 200, 'w', 500, ...'P-007', 'Enter'])).toEqual([null]);
  });

  it('gives the whole code or none when the scanner stalls', () => {
    expect(barcodes([...'P-1', 80, ...'007', 'Enter'])).toEqual(['P-1007']);
    expect(barcodes([...'P-1007', 150, 'Enter'])).toEqual(['P-1007']);
    expect(barcodes([...'P-1', 600, ...'007', 'Enter'])).toEqual([null]);
  });

  it.each([120, 300, 700])('does not take a key typed %i ms earlier into the code', (pause) => {
    expect(barcodes(['7', pause, ...'2024-000123-SERUM', 'Enter', ...'P-8', 'Enter'])).toEqual([null, 'P-8']);
  });
});
