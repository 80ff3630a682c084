import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import type { z } from 'zod';

const fileOf = (key: string): string => join(app.getPath('userData'), `${key}.json`);

/** What this account last did with a window or a dialog. */
export function recall<Value>(key: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(fileOf(key), 'utf8')));
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    writeFileSync(fileOf(key), JSON.stringify(value));
  } catch {
    // A window that forgets its place is no reason to stop, or to tell anyone.
  }
}
