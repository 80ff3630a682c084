import { readFileSync, writeFileSync } from 'node:fs';

function readIfPresent(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** The second column of a file laid out as fstab(5), which writes a space as `\040`. */
function foldersIn(table: string): string[] {
  return [...readIfPresent(table).matchAll(/^[ \t]*[^#\s]\S*[ \t]+(\/\S*?)\/?[ \t]/gm)].map(([, folder]) =>
    folder.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8))),
  );
}

/**
 * On Linux, a share that is not mounted leaves an empty folder behind, which looks just like one that has been emptied.
 * It is told apart by being in fstab, or by having been seen mounted. Other systems have neither table, and there the
 * folder goes missing instead.
 */
export class MountPoints {
  readonly #memory: string | undefined;
  readonly #seen: Set<string>;
  readonly #declared: Set<string>;
  #mounted = new Set<string>();

  /** `memory` is a file that keeps what was seen over a restart, since a share is most often missing after one. */
  constructor(memory?: string, fstab = '/etc/fstab') {
    this.#memory = memory;
    this.#seen = new Set(memory ? readIfPresent(memory).split('\0').filter(Boolean) : []);
    this.#declared = new Set(foldersIn(fstab));
    this.refresh();
  }

  refresh(): void {
    this.#mounted = new Set(foldersIn('/proc/self/mounts'));
  }

  /** Takes note of a folder, by its real path, and answers whether it stands in for a share that is not there. */
  isBare(folder: string, isEmpty: boolean): boolean {
    const isMounted = this.#mounted.has(folder);
    if (isEmpty && !isMounted) return this.#seen.has(folder) || this.#declared.has(folder);
    if (isMounted !== this.#seen.has(folder)) {
      // Files in an unmounted folder say that it has become an ordinary one.
      this.#seen[isMounted ? 'add' : 'delete'](folder);
      this.#save();
    }
    return false;
  }

  #save(): void {
    try {
      if (this.#memory) writeFileSync(this.#memory, [...this.#seen].join('\0'));
    } catch {
      // A full disk has a banner of its own, and is no fault of the export folder.
    }
  }
}
