import { Refusal } from '../../refusal.ts';
import { parseTime } from '../acquisition-time.ts';
import { refuseOtherKinds } from '../units.ts';
import type { TextDescription, TextDialect } from './text-dialect.ts';

const RAMAN = { format: 'raman-text', technique: 'raman' } as const;

function namedColumns(headings: string[], xUnit: string, yUnit: string): Partial<TextDescription> {
  const column = (name: string): number => {
    const index = headings.findIndex((heading) => heading.toLowerCase() === name.toLowerCase());
    if (index < 0) throw new Refusal(`The export has no "${name}" column. Export it again with that column.`);
    return index;
  };
  const stem = (heading: string): string => heading.replace(/#\d+$/, '').toLowerCase();
  const spectra = headings.filter((heading) => stem(heading) === stem(yUnit)).length;
  return { xUnit, yUnit, columns: [column(xUnit), column(yUnit)], spectra };
}

const renishaw: TextDialect = ({ headings }) => {
  if (!headings.includes('Wave') || !headings.includes('Intensity')) return null;
  if (headings[0] !== 'Wave') throw new Refusal('This is a Renishaw map or series as text. Use its .wdf file instead.');
  return { ...RAMAN, xUnit: '', yUnit: '' };
};

const horiba: TextDialect = (_table, field) =>
  field('Acq. time (s)', 'AxisUnit[1]')
    ? {
        ...RAMAN,
        exporter: 'a LabSpec export',
        title: field('Title'),
        ...parseTime(field('Acquired', 'Date'), 'dmy'),
        instrument: field('Instrument'),
        xUnit: field('AxisUnit[1]'),
        yUnit: field('AxisUnit[0]'),
      }
    : null;

const bwTek: TextDialect = ({ headings }, field) =>
  /^BW/i.test(field('File Version'))
    ? {
        ...RAMAN,
        ...parseTime(field('Date')),
        // B&W Tek's "title" is the spectrometer's name, not the sample's.
        instrument: field('title', 'model'),
        ...namedColumns(headings, 'Raman Shift', 'Dark Subtracted #1'),
      }
    : null;

const hasOnlyWavelengths = (headings: string[]): boolean =>
  headings.some((heading) => /^wavelength$/i.test(heading)) &&
  !headings.some((heading) => /^wavenumber$/i.test(heading));

const wasatch: TextDialect = ({ headings }, field) =>
  field('ENLIGHTEN Version')
    ? {
        ...RAMAN,
        title: field('Label'),
        ...parseTime(field('Timestamp')),
        instrument: `${field('Model')} ${field('Serial Number')}`,
        exporter: 'a Wasatch export',
        ...namedColumns(headings, hasOnlyWavelengths(headings) ? 'Wavelength' : 'Wavenumber', 'Processed'),
      }
    : null;

const oceanOptics: TextDialect = (_table, field) => {
  const xUnit = field('XAxis mode');
  if (!xUnit) return null;
  refuseOtherKinds(xUnit);
  return { ...RAMAN, instrument: field('Spectrometer'), xUnit, points: Number(field('Number of Pixels in Spectrum')) };
};

export const witec: TextDialect = ({ header }, field) =>
  (field('XAxisUnit') && field('SizeGraph')) || header.some((line) => /CCD cts/i.test(line))
    ? { ...RAMAN, exporter: 'a WITec export', title: field('GraphName'), points: Number(field('SizeGraph')) }
    : null;

export const RAMAN_DIALECTS = [renishaw, horiba, bwTek, wasatch, oceanOptics];
