import { isRealDay } from '../formats/acquisition-time.ts';

const TIME = /^(\d{4})(?:(\d\d)(?:(\d\d)(?:(\d\d)(?:(\d\d)(?:(\d\d)(\.\d+)?)?)?)?)?)?(?:([+-]\d\d)(\d\d))?$/;

/** HL7's date or time as ISO 8601, no more precise than it was given. Null where it is none. */
export function isoTime(text: string): string | null {
  const match = TIME.exec(text);
  if (!match) return null;
  const [, year, month, day, hour, minute = '00', second, fraction = '', zoneHours, zoneMinutes] = match as (
    string | undefined
  )[];
  if (!isRealDay(Number(year), Number(month ?? 1), Number(day ?? 1))) return null;
  const date = [year, month, day].filter(Boolean).join('-');
  if (hour === undefined) return date;
  const time = `${date}T${hour}:${minute}${second ? `:${second}${fraction}` : ''}${zoneHours ? `${zoneHours}:${zoneMinutes}` : ''}`;
  return Number.isNaN(Date.parse(time)) ? null : time;
}
