import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';

/** With every link followed. Some drivers of Windows cannot say, and nor can a missing folder: the path then stands. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}
