type Keystroke = Pick<KeyboardEvent, 'key' | 'timeStamp' | 'repeat' | 'ctrlKey' | 'altKey'>;

export type Reading =
  | { kind: 'ignored' }
  | { kind: 'started' }
  /** `fast` while the keys so far have come faster than anyone types. */
  | { kind: 'continued'; fast: boolean }
  | { kind: 'barcode'; text: string }
  /** A scanner ended it, but it stalled or ran into typed keys. */
  | { kind: 'garbled' };

const SLOWEST_MEAN_GAP_MS = 50;
// Far longer than a scanner's gap, so that a stall in mid-code gives no barcode rather than half of one.
const PAUSE_MS = 800;
// A longer gap is a stall or the end of what somebody typed, and nothing tells the two apart.
const LONGEST_GAP_MS = 100;
const SHORTEST_BARCODE = 2;
// Nobody types this many keys running with so short a gap between each two.
const BURST_KEYS = 3;
const BURST_GAP_MS = 20;
const MODIFIERS = ['Shift', 'CapsLock', 'Control', 'Alt', 'AltGraph', 'Dead'];

/** A barcode scanner is a keyboard that types faster than a person can, and ends with Enter or Tab. */
export function createBarcodeReader(): (keystroke: Keystroke) => Reading {
  let text = '';
  let startedAt = 0;
  let lastAt = 0;
  let burst = 0;
  let longestGap = 0;

  return ({ key, timeStamp, repeat, ctrlKey, altKey }) => {
    // Ctrl or Alt makes a shortcut; both together are how Windows reports AltGr.
    if (MODIFIERS.includes(key) || ctrlKey !== altKey) return { kind: 'ignored' };
    const gap = timeStamp - lastAt;
    const before = repeat || gap > PAUSE_MS ? '' : text;
    const fast = timeStamp - startedAt <= before.length * SLOWEST_MEAN_GAP_MS;
    burst = before && gap <= BURST_GAP_MS ? burst + 1 : 0;
    lastAt = timeStamp;

    if (key.length > 1) {
      text = '';
      if (key !== 'Enter' && key !== 'Tab') return { kind: 'ignored' };
      if (fast && before.trim().length >= SHORTEST_BARCODE) {
        return longestGap <= LONGEST_GAP_MS ? { kind: 'barcode', text: before.trim() } : { kind: 'garbled' };
      }
      return { kind: burst >= BURST_KEYS ? 'garbled' : 'ignored' };
    }
    text = before + key;
    longestGap = before ? Math.max(longestGap, gap) : 0;
    if (before) return { kind: 'continued', fast };
    startedAt = timeStamp;
    return { kind: 'started' };
  };
}
