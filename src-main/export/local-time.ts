const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** ISO 8601 on this computer's clock, with its offset: 2027-01-02T08:30:00+01:00. */
export function localTime(time: number): string {
  const offset = -new Date(time).getTimezoneOffset();
  const clock = new Date(time + offset * 60_000).toISOString().slice(0, 19);
  const size = Math.abs(offset);
  return `${clock}${offset < 0 ? '-' : '+'}${twoDigits(Math.floor(size / 60))}:${twoDigits(size % 60)}`;
}

/** For a file name, and sorting by time: 2027-01-02-083000. */
export function fileStamp(time: number): string {
  return localTime(time).slice(0, 19).replace('T', '-').replaceAll(':', '');
}
