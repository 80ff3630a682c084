import { segment } from '../../src-shared/hl7/write-segment.ts';

/** As it is written, with its escapes. */
const lengthOf = (text: string): number => segment('', { 1: text }).length - '|\r'.length;

export const fits = (text: string, most: number): boolean => lengthOf(text) <= most;

/** For descriptions, and never for what identifies anything. */
export function shortened(text: string, most: number): string {
  if (fits(text, most)) return text;
  const characters = [...text].slice(0, most);
  while (!fits(`${characters.join('')}...`, most)) characters.pop();
  return `${characters.join('')}...`;
}

/** What v2.5.1 allows the fields and components that identify something. These are never shortened. */
const IDENTIFIERS: Record<string, [what: string, most: number]> = {
  'MSH-4.1': ['the sending facility', 20],
  'MSH-5.1': ['the receiving application', 20],
  'MSH-6.1': ['the receiving facility', 20],
  'PID-3.1': ['the patient’s ID', 15],
  'PID-4.1': ['the second identifier', 15],
  'PID-5.1': ['the family name', 50],
  'PID-5.2': ['the given name', 30],
  'PID-5.3': ['the middle name', 30],
  'OBR-2': ['the placer’s order number', 22],
  'OBR-3': ['the filler’s order number', 22],
  'OBR-4.1': ['the ordered test’s code', 20],
  'OBR-16.1': ['the requester’s ID', 15],
  'OBX-3.1': ['the test’s code', 20],
  'OBX-5.1': ['the result’s code', 20],
  'SPM-2': ['the tube’s ID', 80],
};

/** Says which identifiers of one of Amide's messages are longer than that. */
export function overlongIn(message: string): string[] {
  // MSH counts its first separator as a field.
  const segments = message
    .replace(/^MSH/, 'MSH|')
    .split('\r')
    .map((line) => line.split('|'));
  return Object.entries(IDENTIFIERS).flatMap(([place, [what, most]]) => {
    const [name, field, component] = place.split(/[-.]/);
    const whole = segments.find(([first]) => first === name)?.at(Number(field)) ?? '';
    const { length } = component ? (whole.split('^').at(Number(component) - 1) ?? '') : whole;
    return length > most ? `${place}, ${what}, has ${length} characters where v2.5.1 allows ${most}.` : [];
  });
}
