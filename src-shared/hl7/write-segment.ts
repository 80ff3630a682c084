/** A list holds the field's components, and a list inside it one component's subcomponents. */
export type Field = string | (string | string[])[];

/** A field that is given several times. */
export interface Repeated {
  each: Field[];
}

const DELIMITERS: Record<string, string> = { '|': 'F', '^': 'S', '~': 'R', '\\': 'E', '&': 'T' };

function inHex(text: string): string {
  const digits = Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, '0'));
  return `X${digits.join('').toUpperCase()}`;
}

function escape(text: string): string {
  // Two quotes alone tell a receiver to erase the field.
  if (text === '""') return `\\${inHex(text)}\\`;
  return text.replace(/[|^~\\&\p{Cc}]/gu, (character) => `\\${DELIMITERS[character] ?? inHex(character)}\\`);
}

const joined = (parts: string[], delimiter: string): string =>
  parts.slice(0, parts.findLastIndex(Boolean) + 1).join(delimiter);

function written(field: Field | Repeated): string {
  if (typeof field === 'string') return escape(field);
  if ('each' in field) return field.each.map(written).join('~');
  return joined(
    field.map((component) => joined([component].flat().map(escape), '&')),
    '^',
  );
}

/** One segment of a message in UTF-8, with its carriage return. `fields` is keyed by each field's number in the standard. */
export function segment(name: string, fields: Record<number, Field | Repeated>): string {
  const cells = [name];
  for (const [number, field] of Object.entries(fields)) cells[Number(number)] = written(field);
  // The first field of MSH is the separator itself, and the second lists the other delimiters.
  if (name === 'MSH') cells.splice(1, 2, '^~\\&');
  return `${joined(cells, '|')}\r`;
}

/** A date or time of ISO 8601, to whatever precision it has, as HL7 writes it. */
export const hl7Time = (iso: string): string => iso.replace(/(?<!T.*)-|[T:]/g, '');
