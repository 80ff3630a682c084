import { least } from 'd3-array';
import { findSpelling } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';

const HEALTHY = /(?<![a-z]|no[nt]?[-_ ])(health|control(?!led)|normal|benign|(ctrl|ctl|hc|sham)s?(?![a-z]))/i;
const NEGATED = /negativ|^no[nt]?[-_ ]|^non|(?<![a-z])(neg|no|absent|free|without|false)(?![a-z])|[-−–](ve|\))?$|^0$/i;
const NEGATED_BY_UN = /^un-?(infected|affected|exposed|detect)/i;
const AFFIRMED = /positiv|(?<![a-z])pos(?![a-z])|\+(ve|\))?$/i;

/** A negation counts for less than a word for health, since "non-Hodgkin" and "triple-negative" are diseases. */
function soundOfHealth(label: string, classes: string[]): number {
  const undoesAnother = classes.some((other) => label.toLowerCase() === `un${other.toLowerCase()}`);
  const isNegated = NEGATED.test(label) || NEGATED_BY_UN.test(label) || undoesAnother;
  return 3 * Number(HEALTHY.test(label)) + (isNegated ? 1 : -Number(AFFIRMED.test(label)));
}

/** The first of the classes that sound least healthy, unless they all sound alike. */
function evidentPositive(classes: string[]): string | undefined {
  const sound = (label: string): number => soundOfHealth(label, classes);
  return new Set(classes.map(sound)).size > 1 ? least(classes, sound) : undefined;
}

/** The class that is named, or else the one that its name gives away, or else the last. */
export function positiveClass(classes: string[], named?: string): string {
  if (named === undefined) return evidentPositive(classes) ?? classes[classes.length - 1];
  const found = findSpelling(classes, named);
  if (found !== undefined) return found;
  throw new Refusal(`The positive class "${named}" is not in the cohort, whose classes are ${classes.join(', ')}.`);
}

export function positiveClassWarnings(classes: string[], named?: string): string[] {
  if ((named ?? evidentPositive(classes)) !== undefined) return [];
  return [
    `The names of the classes do not show which is positive, so "${positiveClass(classes)}" was taken. If that is wrong, name the positive class and train again.`,
  ];
}
