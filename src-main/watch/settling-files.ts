import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../src-shared/formats/limits.ts';
import { inMeasuringOrder } from '../../src-shared/formats/measuring-order.ts';
import { type FileStamp, stampOf } from './folder-listing.ts';

/** A file is read once its size and time have stood still for this long. */
const SETTLE_MS = 300;
const LONGEST_WAIT_MS = 3 * SETTLE_MS;
const LOCKED_RETRY_MS = 500;
const LOCKED_REPORT_MS = 10_000;

export interface FoundFile extends FileStamp {
  /** When this computer first saw the file in its present form. */
  seenAt: number;
  /** False if it came while nobody was watching. */
  live: boolean;
  /** Null past the size limit. */
  bytes: Uint8Array | null;
}

interface Settling extends Omit<FoundFile, 'bytes'> {
  /** These three are on the monotonic clock, which nobody can set back. */
  noticedAt: number;
  dueAt: number;
  lockedSince: number | null;
}

const isSameStamp = (a: FileStamp, b: FileStamp): boolean => a.size === b.size && a.modifiedAt === b.modifiedAt;

/** The files of one folder that have changed and have not been read yet. */
export class SettlingFiles {
  readonly #root: string;
  readonly #settling = new Map<string, Settling>();
  readonly #taken = new Map<string, FileStamp>();

  constructor(root: string) {
    this.#root = root;
  }

  get size(): number {
    return this.#settling.size;
  }

  get paths(): string[] {
    return [...this.#settling.keys()];
  }

  get lockedCount(): number {
    let count = 0;
    for (const { lockedSince } of this.#settling.values()) {
      if (lockedSince !== null && performance.now() - lockedSince > LOCKED_REPORT_MS) count++;
    }
    return count;
  }

  knows(path: string): boolean {
    return this.#taken.has(path) || this.#settling.has(path);
  }

  markTaken({ path, size, modifiedAt }: FileStamp): void {
    this.#taken.set(path, { path, size, modifiedAt });
  }

  /** `evenIfTaken` is for a change event: an overwrite can leave both size and time as they were. */
  notice(stamp: FileStamp, live: boolean, evenIfTaken = false): void {
    const earlier = this.#settling.get(stamp.path);
    const known = earlier ?? (evenIfTaken ? undefined : this.#taken.get(stamp.path));
    if (known && isSameStamp(known, stamp)) return;
    this.#settling.set(stamp.path, {
      ...stamp,
      seenAt: Date.now(),
      live: live && earlier?.live !== false,
      noticedAt: earlier?.noticedAt ?? performance.now(),
      dueAt: performance.now() + SETTLE_MS,
      lockedSince: null,
    });
  }

  /** Forgets that these were read, so that the next look at the folder finds them again. */
  giveBack(files: FileStamp[]): void {
    for (const { path } of files) this.#taken.delete(path);
  }

  forgetSettling(): void {
    this.#settling.clear();
  }

  /** Reads, one at a time and in the order of measuring, the files that have stood still long enough. */
  *readSettled(): Generator<FoundFile> {
    const now = performance.now();
    const settling = [...this.#settling.values()];
    if (!settling.some((file) => file.dueAt <= now)) return;
    // Files are noticed in no telling order, so later ones wait for an earlier, unless it is slow or locked.
    const isAwaited = ({ noticedAt }: Settling): boolean => now - noticedAt < LONGEST_WAIT_MS;
    for (const file of inMeasuringOrder(settling)) {
      if (file.dueAt > now) {
        if (isAwaited(file)) return;
        continue;
      }
      if (this.#settling.get(file.path) !== file) continue;
      try {
        const bytes = file.size > MAX_FILE_BYTES ? null : this.#readIfUnchanged(file);
        if (bytes === undefined || !this.#isUnchanged(file)) {
          if (isAwaited(file)) return;
          continue;
        }
        this.#settling.delete(file.path);
        this.markTaken(file);
        yield {
          path: file.path,
          size: file.size,
          modifiedAt: file.modifiedAt,
          seenAt: file.seenAt,
          live: file.live,
          bytes,
        };
      } catch {
        file.lockedSince ??= performance.now();
        file.dueAt = performance.now() + LOCKED_RETRY_MS;
      }
    }
  }

  #readIfUnchanged(file: Settling): Uint8Array | undefined {
    return this.#isUnchanged(file) ? readFileSync(join(this.#root, file.path)) : undefined;
  }

  #isUnchanged(file: Settling): boolean {
    const stamp = stampOf(this.#root, file.path);
    if (stamp) this.notice(stamp, file.live);
    else this.#settling.delete(file.path);
    return stamp !== null && isSameStamp(stamp, file);
  }
}
