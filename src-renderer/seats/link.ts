import type { Link } from '../../src-shared/api/seats.ts';
import { useCall } from '../station/queries.ts';

/** Null unless this PC is a seat. */
export const useLink = (): Link | null => useCall('link.get', {}).data ?? null;
