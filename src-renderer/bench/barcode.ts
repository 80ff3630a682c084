type Keystroke = Pick<KeyboardEvent, 'key' | 'timeStamp' | 'repeat'>;

export type Reading =
  | { kind: 'ignored' }
  | { kind: 'started' }
  /** `fast` while the keys so far have come faster than anyone types. */
  | { kind: 'continued'; fast: boolean }
  | { kind: 'barcode'; text: string };

const SLOWEST_MEAN_GAP_MS = 50;
// Far longer than a scanner's gap, so that a stall in mid-code gives no barcode rather than half of one.
const PAUSE_MS = 800;
const SHORTEST_BARCODE = 2;
const MODIFIERS = ['Shift', 'CapsLock', 'Control', 'Alt', 'AltGraph', 'Dead'];

/** A barcode scanner is a keyboard that types faster than a person can, and ends with Enter or Tab. */
export function createBarcodeReader(): (keystroke: Keystroke) => Reading {
  let text = '';
  let startedAt = 0;
  let lastAt = 0;

  return ({ key, timeStamp, repeat }) => {
    if (MODIFIERS.includes(key)) return { kind: 'ignored' };
    const before = repeat || timeStamp - lastAt > PAUSE_MS ? '' : text;
    const fast = timeStamp - startedAt <= before.length * SLOWEST_MEAN_GAP_MS;
    lastAt = timeStamp;

    if (key.length > 1) {
      text = '';
      const ended = (key === 'Enter' || key === 'Tab') && fast && before.trim().length >= SHORTEST_BARCODE;
      return ended ? { kind: 'barcode', text: before.trim() } : { kind: 'ignored' };
    }
    text = before + key;
    if (before) return { kind: 'continued', fast };
    startedAt = timeStamp;
    return { kind: 'started' };
  };
}
