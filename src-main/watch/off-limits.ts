import { isWithin } from '../disk/is-within.ts';
import { realPath } from './real-path.ts';

/** A folder that no link may lead into. */
export interface OffLimit {
  path: string;
  /** As it would stand in a sentence: "the HL7 outbox". */
  name: string;
}

export class OffLimits {
  folders: OffLimit[];
  /** Each is looked up once, and only when a link is met, since it may lie on a share that hangs. */
  readonly #realPaths = new Map<string, string>();

  constructor(folders: OffLimit[]) {
    this.folders = folders;
  }

  /** The one that holds a real path, other than any that holds the export folder itself, as a simulation's data does. */
  around(real: string, root: string): OffLimit | undefined {
    return this.folders.find(({ path }) => {
      const folder = this.#realPaths.get(path) ?? realPath(path);
      this.#realPaths.set(path, folder);
      return isWithin(real, folder) && (folder === root || !isWithin(root, folder));
    });
  }
}
