/** IDs are text, so 007 is not 7; two that differ only in letter case or outer spaces name the same thing. */
export function identifierKey(id: string): string {
  return id.normalize('NFC').trim().toUpperCase();
}

export const countDistinct = (ids: string[]): number => new Set(ids.map(identifierKey)).size;
