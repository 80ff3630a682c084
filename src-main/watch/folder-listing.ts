import { existsSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SkippedPath } from '../../src-shared/api/station.ts';
import { isRefusal, Refusal } from '../../src-shared/refusal.ts';
import { isWithin } from '../disk/is-within.ts';
import type { MountPoints } from './mount-points.ts';
import type { OffLimits } from './off-limits.ts';
import { realPath } from './real-path.ts';

/** Enough to tell that a file has changed, without reading it. */
export interface FileStamp {
  /** From the watched folder, with forward slashes. */
  path: string;
  size: number;
  modifiedAt: number;
}

export interface Surroundings {
  offLimits: OffLimits;
  mounts: MountPoints;
}

interface ListingOptions extends Surroundings {
  onUnreadable?(path: string): void;
  onSkipped?(skipped: SkippedPath): void;
  /** Told of a linked folder before its files come. */
  onLink?(path: string): void;
  skip?(path: string): boolean;
}

const MAX_DEPTH = 16;

/** What software writes on its way to a real name, and what the system keeps in every folder. */
const NOT_AN_EXPORT =
  /^[.~]|~$|\.(tmp|temp|part|partial|filepart|crdownload|lock|lnk)$|^(thumbs\.db|desktop\.ini|\$recycle\.bin|system volume information)$/i;

export function isExport(path: string): boolean {
  return !path.split('/').some((name) => NOT_AN_EXPORT.test(name));
}

function toStamp(path: string, { size, mtimeMs }: Stats): FileStamp {
  return { path, size, modifiedAt: Math.floor(mtimeMs) };
}

/** Null where there is no such file, as after a rename. */
export function stampOf(root: string, path: string): FileStamp | null {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  return stats?.isFile() ? toStamp(path, stats) : null;
}

/** A folder or link as the export folder shows it, and where it really lies. */
interface Place {
  path: string;
  real: string;
}

const NOT_MOUNTED = 'It is empty, and the share or disk that belongs there is not mounted.';

class Listing {
  readonly #root: string;
  readonly #realRoot: string;
  readonly #options: ListingOptions;
  /** The name under which each real folder was listed. */
  readonly #listed = new Map<string, string>();
  readonly #links: Place[] = [];

  constructor(root: string, options: ListingOptions) {
    this.#root = root;
    this.#realRoot = realPath(root);
    this.#options = options;
  }

  /** Links come last, so that a folder which can be reached without one is known by its own name. */
  *files(): Generator<FileStamp> {
    yield* this.#folder({ path: '', real: this.#realRoot });
    for (const link of this.#links) {
      try {
        yield* this.#link(link);
      } catch (error) {
        this.#report(link.path, error);
      }
    }
  }

  #report(path: string, error: unknown): void {
    if (isRefusal(error)) this.#options.onSkipped?.({ path, reason: error.message });
    else this.#options.onUnreadable?.(path);
  }

  /** The settings keep folders apart by name, so only a place that lies elsewhere than its name says can trespass. */
  #checkLimits({ path, real }: Place): void {
    if (real === resolve(this.#root, path)) return;
    const limit = this.#options.offLimits.around(real, this.#realRoot);
    if (limit) throw new Refusal(`It leads into ${limit.name}.`);
  }

  *#folder(folder: Place): Generator<FileStamp> {
    const twin = this.#listed.get(folder.real);
    if (twin !== undefined) {
      // A short cut within the export folder hides nothing. Two names for one outside it might be two patients.
      if (isWithin(folder.real, this.#realRoot)) return;
      throw new Refusal(`It is the same folder as ${twin}, which is read.`);
    }
    if (folder.path.split('/').length > MAX_DEPTH) throw new Refusal(`It lies more than ${MAX_DEPTH} folders deep.`);
    this.#checkLimits(folder);
    const entries = readdirSync(join(this.#root, folder.path), { withFileTypes: true });
    if (this.#options.mounts.isBare(folder.real, entries.length === 0)) throw new Refusal(NOT_MOUNTED);
    this.#listed.set(folder.real, folder.path);
    for (const entry of entries) {
      const path = folder.path ? `${folder.path}/${entry.name}` : entry.name;
      if (!isExport(entry.name)) continue;
      try {
        if (entry.isSymbolicLink()) this.#links.push({ path, real: realPath(join(folder.real, entry.name)) });
        else if (entry.isDirectory()) yield* this.#folder({ path, real: join(folder.real, entry.name) });
        else if (!this.#options.skip?.(path)) {
          const stamp = stampOf(this.#root, path);
          if (stamp) yield stamp;
        }
      } catch (error) {
        this.#report(path, error);
      }
    }
  }

  *#link(link: Place): Generator<FileStamp> {
    if (!existsSync(join(this.#root, link.path))) {
      throw new Refusal('It links to something that is missing, or on a share that is disconnected.');
    }
    if (link.real !== this.#realRoot && isWithin(this.#realRoot, link.real)) {
      throw new Refusal('It links to a folder that holds the export folder itself.');
    }
    this.#checkLimits(link);
    const stats = statSync(join(this.#root, link.path));
    if (stats.isFile()) yield toStamp(link.path, stats);
    if (!stats.isDirectory()) return;
    this.#options.onLink?.(link.path);
    yield* this.#folder(link);
  }
}

/**
 * Every export under a folder, through links and junctions too. Throws if the folder itself cannot be read; whatever
 * inside it cannot is passed to `onUnreadable` or `onSkipped`. It blocks, on a dead share for long, so it runs in a
 * thread of its own.
 */
export function listExports(root: string, options: ListingOptions): Generator<FileStamp> {
  options.mounts.refresh();
  return new Listing(root, options).files();
}
