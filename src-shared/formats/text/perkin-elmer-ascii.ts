import { parseTime } from '../acquisition-time.ts';
import { damaged, notASample } from '../refusals.ts';
import type { TextDialect } from './text-dialect.ts';

const OTHER_TECHNIQUES = new Map([
  ['UV', 'a UV/Vis spectrum'],
  ['FL', 'a fluorescence spectrum'],
]);

export const perkinElmerAscii: TextDialect = ({ header }) => {
  const lines = header.map((line) => line.trim());
  const signature = /^PE ([A-Z]{2})\s.*PEDS/.exec(lines[0] ?? '');
  if (!signature) return null;
  const otherTechnique = OTHER_TECHNIQUES.get(signature[1]);
  if (otherTechnique) throw notASample(otherTechnique);
  if (!lines.includes('#GR')) throw damaged('its PerkinElmer header has no #GR block');
  const [xUnit, yUnit, , , , , points] = lines.slice(lines.indexOf('#GR') + 1);
  return {
    format: 'pe-asc',
    title: lines[8],
    ...parseTime(`${lines[3]} ${lines[4]}`),
    instrument: lines.find((line) => /^(spectrum|frontier|spotlight)[^,]*,/i.test(line))?.split(',')[0],
    technique: signature[1] === 'IR' ? 'ftir' : null,
    xUnit,
    yUnit,
    points: Number(points),
  };
};
