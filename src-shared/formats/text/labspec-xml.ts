import { Parser } from 'saxen';
import { parseTime } from '../acquisition-time.ts';
import { fileSpectrum, type Reader } from '../file-spectrum.ts';
import { checkCount, checkShape, MAX_SPECTRA } from '../limits.ts';
import { isLaserLine, onRamanShift } from '../raman-shift.ts';
import { damaged, IncompleteFile, notASample } from '../refusals.ts';
import { decodeText } from './byte-cursor.ts';

/** LabSpec names its elements by these numbers. */
const IDS = {
  type: '0x6D707974',
  unit: '0x7C696E75',
  values: '0x7D6CD4DB',
  name: '0x6D6D616E',
  shown: '0x7D6C61DB',
  exact: '0x8736F70',
};

interface Element {
  tag: string;
  id: string | undefined;
  text: string;
  /** The text of each child, by its ID. */
  fields: Record<string, string | undefined>;
}

function readElements(xml: string): Element[] {
  const [closed, open]: Element[][] = [[], []];
  const parser = new Parser();
  parser.on('openTag', (tag, attributes) => {
    checkCount(open.length + closed.length, 10 * MAX_SPECTRA, 'XML elements');
    open.push({ tag, id: attributes().ID, text: '', fields: {} });
  });
  parser.on('text', (text, decodeEntities) => {
    if (open.length > 0) open[open.length - 1].text += decodeEntities(text);
  });
  parser.on('closeTag', () => {
    const element = open.pop();
    if (element) closed.push(element);
    if (element?.id && open.length > 0) open[open.length - 1].fields[element.id] = element.text.trim();
  });
  parser.on('error', () => {
    throw damaged('its XML is not well formed');
  });
  parser.parse(xml);
  return closed;
}

function numbersIn(text: string): Float64Array {
  const values = Float64Array.from(text.trim().split(/\s+/), Number);
  if (values.includes(NaN)) throw damaged('one of its values is not a number');
  return values;
}

/** Horiba LabSpec's XML export: a tree of axes and settings, then a row of values for each spectrum. */
export const readLabSpecXml: Reader = (bytes) => {
  if (bytes[0] !== 0x3c && bytes[0] !== 0xef) return null;
  if (!/^(<\?xml[^>]*>)?\s*<LSX_Data>/.test(decodeText(bytes.subarray(0, 200)))) return null;
  const xml = decodeText(bytes);
  if (!xml.trimEnd().endsWith('</LSX_Data>')) throw new IncompleteFile('its closing </LSX_Data> is missing');
  const elements = readElements(xml);
  const having = (id: string, text: RegExp): Element['fields'] =>
    elements.find(({ fields }) => text.test(fields[id] ?? ''))?.fields ?? {};
  const setting = (name: RegExp): string => having(IDS.name, name)[IDS.shown] ?? '';

  const axis = having(IDS.type, /^Spectr$/);
  const rows = elements.filter(({ tag }) => tag === 'LSX_Row');
  if (!axis[IDS.values] || rows.length === 0) throw notASample('LabSpec XML without a spectrum');
  const x = numbersIn(axis[IDS.values] ?? '');
  checkShape(x.length, rows.length);
  const laser = Number(having(IDS.name, /^Laser( \(nm\))?$/)[IDS.exact]);
  const shared = {
    title: setting(/^Title$/),
    ...parseTime(setting(/^Acquired$/), 'dmy'),
    instrument: setting(/^Instrument$/),
    technique: 'raman' as const,
    xUnit: axis[IDS.unit],
    yUnit: having(IDS.type, /^Intens$/)[IDS.unit],
  };
  const spectra = rows.map(({ text }) => {
    const y = numbersIn(text);
    if (y.length !== x.length) throw damaged(`a spectrum has ${y.length} points, but its axis has ${x.length}`);
    return onRamanShift(fileSpectrum({ ...shared, x, y }), isLaserLine(laser) ? laser : null, 'LabSpec XML');
  });
  return { format: 'labspec-xml', spectra };
};
