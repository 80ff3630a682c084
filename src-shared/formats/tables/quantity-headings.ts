import type { Quantity } from '../../quantity.ts';

const CONCENTRATION = String.raw`(?:[mµμunpk]?(?:g|mol|eq|iu|u|kat)(?:\s*/\s*|[\s_.]+(?:per[\s_.])?)(?:[dmµμu]?l|k?g|mol)(?:\^?[-−⁻][1¹])?|[mµμun]m|ppm)`;
const ENDS_IN_UNIT = new RegExp(
  String.raw`^(.+?)(?:[\s_.,/([]+(?:in )?(${CONCENTRATION})|[\s_.,/([]*(%))[)\].]?$`,
  'i',
);
const UNIT_ALONE = new RegExp(String.raw`^[([]?(${CONCENTRATION}|%)[)\]]?$`, 'i');
const ENDS_IN_BRACKETS = /^(.+?)(?:\s+[([]|\[|\((?=.*\/))([^()[\]]{1,40})[)\]]$/;
const LONGEST_HEADING = 200;

/** "Total protein" and "total_protein" are one name. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.,-]/g, '');

/** mmol/L, mmol_l, mmol L-1 and mM are one unit. */
export function unitKey(unit: string): string {
  const plain = unit.normalize('NFKC').trim().replace('μ', 'u');
  return plain
    .replace(/^([mun])M$/, '$1mol/l')
    .toLowerCase()
    .replace(/[\s_./]+(per[\s_.])?|\^?[-−]1$/g, '');
}

function parted(heading: string, pattern: RegExp): Quantity | null {
  // Only full-width signs are made plain, so that µ and ⁻¹ stay as they were typed.
  const plain = heading
    .slice(0, LONGEST_HEADING)
    .replace(/[\u3000-\uffef]/g, (sign) => sign.normalize('NFKC'))
    .trim();
  const [, name, ...units] = pattern.exec(plain) ?? [];
  return name ? { name: name.trim(), unit: units.join('').trim() } : null;
}

/** The unit that ends a heading, where it can be nothing else. */
export const sureUnitIn = (heading: string): string => parted(heading, ENDS_IN_UNIT)?.unit ?? '';

/** Headings with the units that stand in the row below them. Null where that row gives none, or begins as an entry does. */
export function withUnitsBelow(headings: string[], below: string[] = []): string[] | null {
  const units = headings.map((_, i) => UNIT_ALONE.exec(below[i] ?? '')?.[1]);
  if (below[0] || below.some((cell) => /^-?\d/.test(cell)) || !units.slice(1).some(Boolean)) return null;
  return headings.map((name, i) => headingOf({ name, unit: (name && units[i]) || '' }));
}

/** "Glucose (mmol/L)" or "glucose_mg_dl" as a name and a unit. Whatever ends it in brackets may be a unit. */
export const quantityIn = (heading: string): Quantity =>
  parted(heading, ENDS_IN_BRACKETS) ?? parted(heading, ENDS_IN_UNIT) ?? { name: heading.trim(), unit: '' };

/** What a heading says of a quantity. Brackets in the quantity's own name hold no unit. */
export const readHeading = (heading: string, { name }: Quantity): Quantity =>
  nameKey(heading) === nameKey(name) ? { name: heading, unit: '' } : quantityIn(heading);

export const namesQuantity = (heading: string, quantity: Quantity): boolean =>
  nameKey(readHeading(heading, quantity).name) === nameKey(quantity.name);

export const headingOf = ({ name, unit }: Quantity): string => (unit ? `${name} (${unit})` : name);
