import { z } from 'zod';

/** Who may make a call. `anyone` also works before sign-in and while the station is locked. */
export type Access = 'anyone' | 'operator' | 'manager';

export interface Call<Input extends z.ZodType = z.ZodType, Output = unknown> {
  access: Access;
  input: Input;
  /** Never set: it only carries the type of the answer. */
  output?: { value: Output };
}

export function call<Shape extends z.ZodRawShape>(
  access: Access,
  input: Shape,
): { returns<Output = void>(): Call<z.ZodObject<Shape, z.core.$strict>, Output> } {
  return { returns: () => ({ access, input: z.strictObject(input) }) };
}

export const id = z.int().positive();
export const ids = z.array(id).min(1).max(100_000);
export const shortText = z.string().trim().min(1, 'It cannot be empty.').max(200);
export const reason = z.string().trim().min(1, 'Give a reason.').max(2000);
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'Expected the bytes of a file.');
