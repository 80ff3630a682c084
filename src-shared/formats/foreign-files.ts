import { Refusal } from '../refusal.ts';
import { notASample } from './refusals.ts';

export const OLE = '\xd0\xcf\x11\xe0';
export const ZIP = 'PK\x03\x04';

const SIGNATURES: [starts: string[], kind: string][] = [
  [['\x89PNG', '\xff\xd8\xff', 'GIF8', 'II*\0', 'MM\0*'], 'an image'],
  [['%PDF'], 'a PDF document'],
  [[ZIP], 'a workbook, a document or a ZIP archive'],
  [[OLE], 'an OLE container, such as a Shimadzu UV/Vis file or an old Office document'],
];

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  for (let i = 0; i < signature.length; i++) if (bytes[i] !== signature.charCodeAt(i)) return false;
  return true;
}

export function refuseUtf16(bytes: Uint8Array): void {
  if (startsWith(bytes, '\xff\xfe') || startsWith(bytes, '\xfe\xff')) {
    throw new Refusal('The file is UTF-16 ("Unicode Text"). Save it as CSV UTF-8.');
  }
}

/** Names the files that people commonly leave beside their spectra. */
export function refuseForeignFile(bytes: Uint8Array): void {
  const found = SIGNATURES.find(([starts]) => starts.some((start) => startsWith(bytes, start)));
  if (found) throw notASample(found[1]);
  refuseUtf16(bytes);
}
