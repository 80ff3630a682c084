import { z } from 'zod';

/**
 * Who may make a call. `anyone` also works before sign-in and while the station is locked. `manager-if-any` is also
 * open on a new computer, which has no account yet and nothing to protect.
 */
export type Access = 'anyone' | 'operator' | 'manager' | 'manager-if-any';

/**
 * What the window can show in place of the real station. Anyone can open the simulation, so a call that is safe there
 * reaches none of this computer's folders and holds no password. A backup may come from elsewhere, with managers who
 * are not this station's, so a call that is safe there only reads it.
 */
export type Guest = 'simulation' | 'backup';

export interface Call<Input extends z.ZodType = z.ZodType, Output = unknown> {
  access: Access;
  input: Input;
  /** It is refused in every other guest. */
  safeIn: Guest[];
  /** Never set: it only carries the type of the answer. */
  output?: { value: Output };
}

interface Declaration<Input extends z.ZodType> {
  safeIn(...guests: Guest[]): Pick<Declaration<Input>, 'returns'>;
  returns<Output = void>(): Call<Input, Output>;
}

export function call<Shape extends z.ZodRawShape>(
  access: Access,
  shape: Shape,
): Declaration<z.ZodObject<Shape, z.core.$strict>> {
  const input = z.strictObject(shape);
  return {
    safeIn: (...safeIn) => ({ returns: () => ({ access, input, safeIn }) }),
    returns: () => ({ access, input, safeIn: [] }),
  };
}

export const id = z.int().positive();
export const ids = z.array(id).min(1).max(100_000);
export const shortText = z.string().trim().min(1, 'It cannot be empty.').max(200);
export const reason = z.string().trim().min(1, 'Give a reason.').max(2000);
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'Expected the bytes of a file.');
