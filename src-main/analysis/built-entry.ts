import { join } from 'node:path';

/** The built file that starts the process or worker thread whose source is NAME.entry.ts. */
export function builtEntry(name: string): string {
  return join(import.meta.dirname, '../../out/main', `${name}.js`);
}
