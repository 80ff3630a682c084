import { samplesAndScans } from './001-samples-and-scans.ts';

/** A database's `user_version` counts the migrations that it has had. A released one is never edited. */
export const MIGRATIONS: readonly string[] = [samplesAndScans];
