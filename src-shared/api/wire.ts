import { parse, stringify } from 'devalue';

// devalue refuses the key `__proto__`, which a class of that name would put among a result's probabilities.
const asEntries = (value: unknown): unknown =>
  value instanceof Object && Object.hasOwn(value, '__proto__') && Object.entries(value);

/** A call's input or reply, as it travels between a browser and the station. */
export const toWire = (value: unknown): string => stringify(value, { entries: asEntries });

export const fromWire = (text: string): unknown => parse(text, { entries: Object.fromEntries });

export function callPath(name: string, seen?: number): string {
  return `/calls/${encodeURIComponent(name)}${seen === undefined ? '' : `?seen=${seen}`}`;
}
