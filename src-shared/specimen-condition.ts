import { z } from 'zod';

/** The codes are those of HL7's table 0493 where it has one, and otherwise Amide's own. */
export const CONDITIONS = {
  haemolysed: { words: 'Haemolysed', code: 'HEM', codeSystem: 'HL70493' },
  lipaemic: { words: 'Lipaemic', code: 'LIP', codeSystem: 'L' },
  icteric: { words: 'Icteric', code: 'ICT', codeSystem: 'L' },
  clotted: { words: 'Clotted', code: 'CLOT', codeSystem: 'HL70493' },
  'blood-stained': { words: 'Blood-stained', code: 'BLOOD', codeSystem: 'L' },
  contaminated: { words: 'Contaminated', code: 'CON', codeSystem: 'HL70493' },
  'low-volume': { words: 'Low volume', code: 'LOWVOL', codeSystem: 'L' },
} as const;
export type ConditionKind = keyof typeof CONDITIONS;
export const CONDITION_KINDS = Object.keys(CONDITIONS) as ConditionKind[];

export const MOST_NOTE_CHARACTERS = 190;

/** What the operator saw of a specimen. It is told with the result, and never changes it. */
export const conditionSchema = z.strictObject({
  kinds: z.array(z.enum(CONDITION_KINDS)).transform((kinds) => CONDITION_KINDS.filter((kind) => kinds.includes(kind))),
  note: z.string().trim().max(MOST_NOTE_CHARACTERS),
});
export type SpecimenCondition = z.output<typeof conditionSchema>;

export const NO_CONDITION: SpecimenCondition = { kinds: [], note: '' };

/** Empty where nothing was noted. */
export function conditionInWords({ kinds, note } = NO_CONDITION): string {
  const words = kinds.map((kind, place) =>
    place === 0 ? CONDITIONS[kind].words : CONDITIONS[kind].words.toLowerCase(),
  );
  return [words.join(', '), note].filter(Boolean).join('; ');
}

/** Whether it takes back or rewords anything that was noted, as against adding to it. */
export function corrects(before: SpecimenCondition, after: SpecimenCondition): boolean {
  return before.kinds.some((kind) => !after.kinds.includes(kind)) || !after.note.startsWith(before.note);
}
