import { isRefusal, Refusal } from '../refusal.ts';

/** The file stops early. If the instrument is still writing it, it will read later. */
export class IncompleteFile extends Refusal {
  constructor(detail: string) {
    super(`The file is cut off: ${detail}.`);
  }
}

/** Instruments save backgrounds as a matter of course, so this refusal needs nobody's attention. */
export class BackgroundFile extends Refusal {
  constructor(detail = 'This is a background (single-beam) spectrum') {
    super(`${detail}, not a sample spectrum.`);
  }
}

/** The values cannot be in the unit that was set for them. A plot shows the user why. */
export class UnitContradiction extends Refusal {}

export function notASample(what: string): Refusal {
  return new Refusal(`This is ${what}, not an infrared or Raman sample spectrum.`);
}

export function damaged(detail: string): Refusal {
  return new Refusal(`The file is damaged: ${detail}.`);
}

/** Someone else's text, short and printable enough to stand in a message. */
export function quoted(text: string): string {
  const start = text.slice(0, 60).replace(/\p{Cc}/gu, ' ');
  return `"${start.trim()}${text.length > 60 ? '...' : ''}"`;
}

/** Says which file or row a refusal is about. */
export function about(place: string, error: unknown): unknown {
  return isRefusal(error) ? new Refusal(`${place}: ${error.message}`) : error;
}

/** A list for a message, cut short if it is long. */
export function listed(names: string[], most = 5, separator = ', '): string {
  return names.slice(0, most).join(separator) + (names.length > most ? ` and ${names.length - most} more` : '');
}

const MOST_IN_WORDS = 12;

export function inWords(items: string[], conjunction: 'and' | 'or'): string {
  const rest = items.length - MOST_IN_WORDS;
  const shown = rest > 0 ? [...items.slice(0, MOST_IN_WORDS), `${rest} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}` : shown.join();
}
