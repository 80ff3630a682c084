/** Labels are compared without case, spaces, hyphens, underscores and slashes, as JCAMP-DX prescribes. */
export const labelKey = (label: string): string => label.replace(/[\s\-_/]/g, '').toUpperCase();

/** The value of the first of these labels that the header has, or an empty string. */
export type HeaderFields = (...labels: string[]) => string;

/** The readers ask every file for the same few dozen labels, and making their keys would cost a tenth of a parse. */
const ASKED_KEYS = new Map<string, string>();

export function lookUpIn(values: Map<string, string>): HeaderFields {
  return (...labels) => {
    for (const label of labels) {
      if (!ASKED_KEYS.has(label)) ASKED_KEYS.set(label, labelKey(label));
      const value = values.get(ASKED_KEYS.get(label) ?? label);
      if (value) return value;
    }
    return '';
  };
}

/** A spreadsheet quotes some cells and pads short rows with delimiters. */
export function withoutCellMarks(text: string): string {
  let end = text.length;
  while (end > 0 && ' \t,;'.includes(text[end - 1])) end--;
  return text.slice(0, end).replaceAll('"', '').trim();
}

/** Reads `key=value`, `key,value`, `key;value` and `key: value` lines, with or without leading hashes. */
export function headerFields(lines: string[]): HeaderFields {
  const values = new Map<string, string>();
  for (const line of lines) {
    const match = /^#*([^=,;:\t]+)[=,;:\t](.*)/.exec(withoutCellMarks(line));
    if (match && !values.has(labelKey(match[1]))) values.set(labelKey(match[1]), match[2].trim());
  }
  return lookUpIn(values);
}
