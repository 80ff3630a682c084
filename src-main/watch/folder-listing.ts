import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Enough to tell that a file has changed, without reading it. */
export interface FileStamp {
  /** From the watched folder, with forward slashes. */
  path: string;
  size: number;
  modifiedAt: number;
}

interface ListingOptions {
  onUnreadable?(path: string): void;
  skip?(path: string): boolean;
}

const MAX_DEPTH = 16;

/** What software writes on its way to a real name, and what the system keeps in every folder. */
const NOT_AN_EXPORT =
  /^[.~]|~$|\.(tmp|temp|part|partial|filepart|crdownload|lock|lnk)$|^(thumbs\.db|desktop\.ini|\$recycle\.bin|system volume information)$/i;

export function isExport(path: string): boolean {
  return !path.split('/').some((name) => NOT_AN_EXPORT.test(name));
}

/** Null where there is no such file, as after a rename. */
export function stampOf(root: string, path: string): FileStamp | null {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  return stats?.isFile() ? { path, size: stats.size, modifiedAt: Math.floor(stats.mtimeMs) } : null;
}

/**
 * Every export under a folder. Throws if the folder itself cannot be read; whatever inside it cannot is passed to
 * `onUnreadable`. It blocks, on a dead share for long, so it runs in a thread of its own.
 */
export function* listExports(root: string, options: ListingOptions = {}, folder = ''): Generator<FileStamp> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (options.skip?.(path) || !isExport(entry.name)) continue;
    try {
      if (entry.isDirectory()) {
        if (path.split('/').length > MAX_DEPTH) options.onUnreadable?.(path);
        else yield* listExports(root, options, `${path}/`);
      } else {
        const stamp = stampOf(root, path);
        if (stamp) yield stamp;
      }
    } catch {
      options.onUnreadable?.(path);
    }
  }
}
