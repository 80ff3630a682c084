import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';

/** Undefined where there is no such file. What it throws never quotes the file. */
export function readSecretFile<Value>(path: string, schema: z.ZodType<Value>): Value | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new Error(`${path} is damaged.`);
  }
}

/** Whole or not at all, and on the disk when this returns. */
export function writeSecretFile(path: string, value: unknown, mode: number): void {
  const draft = `${path}.new`;
  writeFileSync(draft, JSON.stringify(value), { mode, flush: true });
  renameSync(draft, path);
}
