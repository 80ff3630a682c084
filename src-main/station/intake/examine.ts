import { hash } from 'node:crypto';
import { checkFileSize } from '../../../src-shared/formats/limits.ts';
import { BackgroundFile, IncompleteFile, UnitContradiction } from '../../../src-shared/formats/refusals.ts';
import type { FileSpectrum } from '../../../src-shared/formats/registry.ts';
import { readAcquisitions } from '../../../src-shared/quality/map.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';
import type { Acquisition } from '../../../src-shared/spectrum/acquisition.ts';
import { fingerprint } from '../../../src-shared/spectrum/fingerprint.ts';
import { type NoiseKeys, noiseKeys } from '../../../src-shared/spectrum/noise-keys.ts';
import { toAcquisition } from '../../../src-shared/spectrum/to-acquisition.ts';
import type { Expectation } from '../../../src-shared/spectrum/working-units.ts';
import type { Arrival } from '../../store/files.ts';
import type { FoundFile } from '../../watch/settling-files.ts';

export interface FoundSpectrum {
  kind: 'spectrum';
  title: string | null;
  acquisition: Acquisition;
  fingerprint: number[];
  noiseKeys: NoiseKeys;
}

export type Finding = FoundSpectrum | { kind: 'background' | 'incomplete' | 'unit' | 'refused'; cause: string };

/** What a file's bytes hold: one finding for each spectrum, or a single one that says why there is none. */
export interface Examination {
  format: string;
  findings: Finding[];
  /** For text that cannot show that it is whole: where its axis starts and how it steps, and how far it got. */
  extent: { grid: string; points: number } | null;
}

export type IncomingFile = Omit<FoundFile, 'live'> & { arrival: Arrival };

export interface ExaminedFile extends IncomingFile {
  sha256: string | null;
  expected: Expectation;
  examination: Examination;
}

function findingOf(error: unknown): Finding {
  if (!isRefusal(error))
    return { kind: 'refused', cause: `Amide could not make sense of this file (${String(error)}).` };
  if (error instanceof BackgroundFile) return { kind: 'background', cause: error.message };
  if (error instanceof IncompleteFile) return { kind: 'incomplete', cause: error.message };
  return { kind: error instanceof UnitContradiction ? 'unit' : 'refused', cause: error.message };
}

let lastAxis: Float64Array = new Float64Array();

/** An instrument's files mostly have one axis. As one array, it is sent between processes once and compared at a glance. */
function sharedAxis(x: Float64Array): Float64Array {
  const bytesOf = ({ buffer, byteOffset, byteLength }: Float64Array): Buffer =>
    Buffer.from(buffer, byteOffset, byteLength);
  if (!bytesOf(x).equals(bytesOf(lastAxis))) lastAxis = x;
  return lastAxis;
}

function examineSpectrum(spectrum: FileSpectrum, expected: Expectation): Finding {
  try {
    const acquisition = toAcquisition(spectrum, expected);
    acquisition.spectrum.x = sharedAxis(acquisition.spectrum.x);
    return {
      kind: 'spectrum',
      title: spectrum.title,
      acquisition,
      fingerprint: fingerprint(acquisition),
      noiseKeys: noiseKeys(acquisition.spectrum),
    };
  } catch (error) {
    return findingOf(error);
  }
}

export function examine(bytes: Uint8Array | null, size: number, expected: Expectation): Examination {
  try {
    checkFileSize(size);
    const { format, spectra, isOpenEnded } = readAcquisitions(bytes ?? new Uint8Array(), expected);
    const { x } = spectra[0];
    const grid = `${format} ${x[0].toPrecision(4)} ${(x[1] - x[0]).toPrecision(2)}`;
    return {
      format,
      findings: spectra.map((spectrum) => examineSpectrum(spectrum, expected)),
      extent: isOpenEnded ? { grid, points: x.length } : null,
    };
  } catch (error) {
    return { format: '', findings: [findingOf(error)], extent: null };
  }
}

export function examineFile(file: IncomingFile, expected: Expectation): ExaminedFile {
  const sha256 = file.bytes && hash('sha256', file.bytes);
  return { ...file, sha256, expected, examination: examine(file.bytes, file.size, expected) };
}
