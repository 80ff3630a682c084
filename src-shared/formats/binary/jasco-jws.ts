import { Refusal } from '../../refusal.ts';
import { timeAt } from '../acquisition-time.ts';
import { evenAxis, fileSpectrum, type FileSpectrum, type Reader } from '../file-spectrum.ts';
import { hasOlePart, OLE, startsWith } from '../foreign-files.ts';
import { checkShape } from '../limits.ts';
import { BackgroundFile, damaged, notASample } from '../refusals.ts';
import { BinaryFile } from './binary-file.ts';
import { oleStreams } from './ole-streams.ts';

const AXES = { wavenumber: 0x10000100, ramanShift: 0x10000101, nanometres: 0x10000103 };
const CHANNELS = { intensity: 0x0e, circularDichroism: 0x1001 };
const SINGLE_BEAMS = [0x08, 0x09, 0x0a];
const Y_UNITS = new Map([
  [0x00, '%T'],
  [0x02, '%R'],
  [0x03, 'ABSORBANCE'],
  [CHANNELS.intensity, 'INTENSITY'],
]);
const FLAT_HEADER_BYTES = 0x740;
const DAY_ZERO = Date.UTC(1899, 11, 30);
/** The day that stands for "no date". */
const NO_DAY = 36494;

const utf16 = new TextDecoder('utf-16le');

interface Description {
  points: number;
  first: number;
  last: number;
  step: number;
  fields: Partial<FileSpectrum>;
}

/** Both containers hold this run of fields: the count, the first and last x, the step, and the codes of x and y. */
function readDescription(file: BinaryFile, at: number, channels: number): Description {
  const [points, first, last, step] = [file.u32(at), file.f64(at + 4), file.f64(at + 12), file.f64(at + 20)];
  const [axis, channel] = [file.u32(at + 28), file.u32(at + 32)];
  if (axis === AXES.nanometres) {
    if (channel === CHANNELS.circularDichroism) throw notASample('a JASCO circular dichroism (CD) spectrum');
    throw notASample(`a JASCO ${channel === CHANNELS.intensity ? 'fluorescence' : 'UV/Vis'} spectrum`);
  }
  if (axis !== AXES.wavenumber && axis !== AXES.ramanShift)
    throw notASample('a JASCO time course, interferogram or other record whose x axis is not in wavenumbers');
  if (SINGLE_BEAMS.includes(channel)) throw new BackgroundFile();
  const yUnit = Y_UNITS.get(channel);
  if (!yUnit || channels !== 1) {
    throw new Refusal(
      'This JASCO file has several channels, or a unit that Amide does not know. Export it from Spectra Manager as CSV.',
    );
  }
  checkShape(points);
  const technique = axis === AXES.ramanShift ? 'raman' : 'ftir';
  return { points, first, last, step, fields: { xUnit: '1/CM', yUnit, technique } };
}

/** The stored last x is rounded, so the axis comes from the step and the last x only checks it. */
function axisOf({ points, first, last, step }: Description, stored: Float64Array | null): Float64Array {
  const x = stored ?? evenAxis(first, first + step * (points - 1), points);
  const slack = Math.abs(x[1] - x[0]);
  if (!(Math.abs(x[0] - first) <= slack && Math.abs(x[points - 1] - last) <= slack))
    throw damaged('its x axis does not end where its header says');
  return x;
}

function readFlat(bytes: Uint8Array): FileSpectrum {
  const file = new BinaryFile(bytes);
  file.require(0, FLAT_HEADER_BYTES);
  const description = readDescription(file, 0x84, file.u16(0x82));
  const { points } = description;
  const y = file.values(FLAT_HEADER_BYTES, points);
  if (file.u64(0xc8) !== 4 * points || bytes.length !== FLAT_HEADER_BYTES + 4 * points) {
    throw new Refusal(
      'This JASCO file is laid out in a way that Amide does not know. Export it from Spectra Manager as CSV.',
    );
  }
  return fileSpectrum({
    ...description.fields,
    title: file.text(0x180, 64),
    ...timeAt(1000 * file.u32(0x2c0)),
    instrument: `${file.text(0x140, 32)} ${file.text(0x160, 32)}`,
    x: axisOf(description, null),
    y,
  });
}

/** Texts that follow one another, each after its length in bytes, and the offset after the last. */
function readTexts(stream: Uint8Array | null, start: number, count: number): { texts: string[]; end: number } {
  const texts: string[] = [];
  let end = start;
  while (stream && texts.length < count && end + 4 <= stream.length) {
    const length = new BinaryFile(stream).u32(end);
    if (end + 4 + length > stream.length) break;
    texts.push(utf16.decode(stream.subarray(end + 4, (end += 4 + length))).replace(/\0.*/s, ''));
  }
  return { texts, end };
}

function readCompound(bytes: Uint8Array): FileSpectrum {
  const stream = oleStreams(bytes);
  const [info, xData, yData, module, base] = ['DataInfo', 'X-Data', 'Y-Data', 'ModuleInfo', 'BaseInfo'].map(stream);
  if (!info || info.length < 56 || !yData) throw damaged('its JASCO data are missing');
  const header = new BinaryFile(info);
  const description = readDescription(header, 20, header.u32(12));
  const values = (data: Uint8Array): Float64Array => {
    if (data.length === 4 * description.points) return new BinaryFile(data).values(0, description.points);
    if (header.u32(4) > 1)
      throw new Refusal('This is a JASCO series or map. Export its spectra from Spectra Manager as CSV.');
    throw damaged(`it has ${data.length / 4} points, but its header says ${description.points}`);
  };
  // After the path that it was saved to come the days of saving and of measuring, in UTC.
  const daysAt = readTexts(base, 21, 1).end;
  const day = base && base.length >= daysAt + 16 ? new BinaryFile(base).f64(daysAt + 8) : NO_DAY;
  return fileSpectrum({
    ...description.fields,
    title: readTexts(stream('SampleInfo'), 4, 1).texts[0],
    ...timeAt(day === NO_DAY ? NaN : DAY_ZERO + 1000 * Math.round(day * 86_400)),
    instrument: readTexts(module, readTexts(module, 4, 1).end + 4, 2).texts.join(' '),
    y: values(yData),
    x: axisOf(description, xData && values(xData)),
  });
}

/** JASCO Spectra Manager, which saves either a flat file or an OLE container under the one extension. */
export const readJascoJws: Reader = (bytes) => {
  const isFlat = startsWith(bytes, 'L~S ');
  if (!isFlat && !(startsWith(bytes, OLE) && hasOlePart(bytes, 'DataInfo', 'Y-Data'))) return null;
  return { format: 'jasco-jws', spectra: [isFlat ? readFlat(bytes) : readCompound(bytes)] };
};
