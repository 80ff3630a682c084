import type { FileSpectrum } from './file-spectrum.ts';

export type AcquisitionTime = Pick<FileSpectrum, 'acquiredAt' | 'timeIsExact'>;

const UNKNOWN: AcquisitionTime = { acquiredAt: null, timeIsExact: false };

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** From 1 to 12 for an English name, and otherwise 0. */
export const monthNumber = (name: string): number => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;

export function isRealDay(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
}

/** Instruments leave zero or nonsense where they have no clock. */
export function timeAt(milliseconds: number, timeIsExact = true): AcquisitionTime {
  const plausible = milliseconds > Date.UTC(1980, 0, 2) && milliseconds < Date.UTC(2100, 0);
  return plausible ? { acquiredAt: new Date(milliseconds).toISOString(), timeIsExact } : UNKNOWN;
}

/** Year, month and day. The order of a short date is the format's own; 03/04/2020 in a year-first format is unknown. */
function calendarDay(text: string, order: 'ymd' | 'dmy'): number[] | null {
  const match = /(\d{1,4})[-/.] ?(\d{1,2})[-/.] ?(\d{1,4})/.exec(text);
  if (!match) return null;
  const [first, middle, last] = match.slice(1).map(Number);
  if (match[1].length === 4) return [first, middle, last];
  if (match[3].length < 4) return order === 'ymd' ? [first + (first < 70 ? 2000 : 1900), middle, last] : null;
  if (order === 'dmy' || first > 12 || first === middle) return [last, middle, first];
  return middle > 12 ? [last, first, middle] : null;
}

/** Reads a numeric date followed by a time of day and perhaps a zone: `2023/02/21 14:33:02.042 (GMT-5)`. */
export function parseTime(text: string, order: 'ymd' | 'dmy' = 'ymd'): AcquisitionTime {
  const clock = /(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)? ?([AP]M)?(.*)/i.exec(text.slice(0, 100));
  const date = clock && calendarDay(text.slice(0, clock.index), order);
  if (!clock || !date) return UNKNOWN;
  const [year, month, day] = date;
  const hour = clock[4] ? (Number(clock[1]) % 12) + (/p/i.test(clock[4]) ? 12 : 0) : Number(clock[1]);
  const [minute, second] = [Number(clock[2]), Number(clock[3] ?? 0)];
  // Exactly midnight is what software writes when it knows only the day.
  if (!isRealDay(year, month, day) || hour > 23 || minute > 59 || second > 59 || hour + minute + second === 0)
    return UNKNOWN;

  const fields = [year, month - 1, day, hour, minute, second] as const;
  const zone = /([+-])(\d{1,2}):?(\d\d)?(?!\d)/.exec(clock[5]);
  const isLocal = !zone && !/^\s*\(?(Z|UTC|GMT)\)?\s*$/i.test(clock[5]);
  const offset = zone ? Number(`${zone[1]}1`) * (Number(zone[2]) * 60 + Number(zone[3] ?? 0)) : 0;
  return timeAt(
    isLocal ? new Date(...fields).getTime() : Date.UTC(...fields) - offset * 60_000,
    clock[3] !== undefined,
  );
}
