import { isRefusal, Refusal } from '../../refusal.ts';
import { parseTime } from '../acquisition-time.ts';
import { evenAxis, fileSpectrum, type FileSpectrum, type Reader } from '../file-spectrum.ts';
import { checkCount, checkShape, MAX_POINTS, MAX_POINTS_IN_FILE, MAX_SPECTRA } from '../limits.ts';
import { damaged, IncompleteFile, notASample, quoted } from '../refusals.ts';
import { decodeText } from '../text/byte-cursor.ts';
import { type HeaderFields, labelKey, lookUpIn } from '../text/header-fields.ts';
import { refuseOtherKinds, techniqueOf } from '../units.ts';
import { decodeOrdinates, decodePairs } from './ordinates.ts';

interface Block {
  values: Map<string, string>;
  dataLines: string[];
}

/** Blocks in the order of their titles. A LINK block holds others, so they nest. */
function readBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  let label = '';
  for (const [rawLine] of text.matchAll(/[^\r\n]+/g)) {
    const comment = rawLine.indexOf('$$');
    const line = (comment < 0 ? rawLine : rawLine.slice(0, comment)).trim();
    const record = /^##([^=]*)=?(.*)/.exec(line);
    if (record) label = labelKey(record[1]);
    if (record && label === 'TITLE') {
      open.push({ values: new Map(), dataLines: [] });
      checkCount(blocks.push(open[open.length - 1]), 2 * MAX_SPECTRA, 'blocks');
    }
    const block = open.at(-1);
    if (record && label === 'END') open.pop();
    else if (record && block && block.values.size < 10_000) block.values.set(label, record[2].trim());
    else if (line && (label === 'XYDATA' || label === 'XYPOINTS'))
      checkCount(block?.dataLines.push(line) ?? 0, MAX_POINTS, 'lines of data');
  }
  if (open.length > 0 || label !== 'END') throw new IncompleteFile('its closing ##END= is missing');
  return blocks;
}

function numberField(field: HeaderFields, label: string, fallback?: number): number {
  // Software in a decimal-comma locale writes its header numbers that way.
  const value = field(label) ? Number(field(label).replace(',', '.')) : fallback;
  if (value === undefined || !Number.isFinite(value)) throw damaged(`##${label} is missing or is not a number`);
  return value;
}

function readValues(dataLines: string[], field: HeaderFields, points: number): Pick<FileSpectrum, 'x' | 'y'> {
  const layout = field('XYDATA', 'XYPOINTS').replace(/\s/g, '').toUpperCase();
  if (layout.startsWith('(XY')) {
    const { x, y } = decodePairs(dataLines, points);
    const xFactor = numberField(field, 'XFACTOR', 1);
    return { x: x.map((value) => value * xFactor), y };
  }
  if (!layout.startsWith('(X++(Y')) throw new Refusal(`The JCAMP-DX layout ${quoted(layout)} is not supported.`);
  const x = evenAxis(numberField(field, 'FIRSTX'), numberField(field, 'LASTX'), points);
  return { x, y: decodeOrdinates(dataLines, points) };
}

/**
 * By the standard a comma parts two numbers. Where software has written decimal commas, that gives more numbers than the
 * header promises, so the count tells the two readings apart.
 */
function readEitherWay({ dataLines }: Block, field: HeaderFields, points: number): Pick<FileSpectrum, 'x' | 'y'> {
  try {
    return readValues(dataLines, field, points);
  } catch (error) {
    const text = dataLines.join('\n');
    const runs = text.match(/\d+(,\d+)+/g) ?? [];
    // One comma to a line is how the standard writes a pair, and that file is simply damaged.
    const isPairToALine =
      field('XYDATA', 'XYPOINTS').includes('XY') && dataLines.every((line) => /^[-\d]+,[-\d]+$/.test(line));
    if (!isRefusal(error) || text.includes('.') || runs.length === 0 || isPairToALine) throw error;
    if (runs.some((run) => run.split(',').length % 2 === 1)) {
      throw new Refusal(
        'The JCAMP-DX data do not add up, and seem to have decimal commas as well as commas between numbers. Export the spectrum again with decimal points.',
      );
    }
    return readValues(text.replace(/(\d+),(\d+)/g, '$1.$2').split('\n'), field, points);
  }
}

function readSpectrum(block: Block, field: HeaderFields, points: number): FileSpectrum {
  const { x, y } = readEitherWay(block, field, points);
  const yFactor = numberField(field, 'YFACTOR', 1);
  const date = field('LONG DATE', 'DATE');
  return fileSpectrum({
    title: field('TITLE'),
    ...parseTime(date.includes(':') ? date : `${date} ${field('TIME')}`),
    instrument: field('SPECTROMETER/DATA SYSTEM'),
    technique: techniqueOf(field('DATA TYPE')),
    xUnit: field('XUNITS'),
    yUnit: field('YUNITS'),
    x,
    y: y.map((value) => value * yFactor),
    yFactor: y.every((value) => Number.isInteger(value) || Number.isNaN(value)) ? Math.abs(yFactor) : 0,
  });
}

export const readJcamp: Reader = (bytes) => {
  if (!/^\s*(\$\$.*[\r\n]\s*)*##\s*TITLE\s*=/i.test(decodeText(bytes.subarray(0, 500)))) return null;
  const text = decodeText(bytes);
  // Shimadzu's text export opens the same way, and has none of these.
  if (!/##\s*(JCAMP|XYDATA|XYPOINTS|END)/i.test(text)) return null;

  const blocks = readBlocks(text).map((block) => ({ block, field: lookUpIn(block.values) }));
  const withData = blocks.filter(({ field }) => field('XYDATA', 'XYPOINTS'));
  const isVibrational = ({ field }: { field: HeaderFields }): boolean =>
    !/interferogram/i.test(field('DATA TYPE')) &&
    (techniqueOf(field('DATA TYPE')) !== null || /^(link)?$/i.test(field('DATA TYPE')));
  const wanted = withData.filter(isVibrational);
  if (wanted.length === 0) {
    for (const { field } of blocks) refuseOtherKinds(field('DATA TYPE'), field('XUNITS'));
    const type = withData[0]?.field('DATA TYPE');
    throw notASample(type ? `JCAMP-DX data of the type ${quoted(type)}` : 'a JCAMP-DX peak list or other table');
  }

  const sizes = wanted.map(({ field }) => numberField(field, 'NPOINTS'));
  sizes.forEach((points) => checkShape(points));
  checkCount(
    sizes.reduce((sum, points) => sum + points),
    MAX_POINTS_IN_FILE,
    'points in all',
  );
  return { format: 'jcamp', spectra: wanted.map(({ block, field }, i) => readSpectrum(block, field, sizes[i])) };
};
