// What a seat and its station agree on, beside the contract.

export const VERSION_HEADER = 'amide-version';

/** New each time that the app starts on a seat, which therefore starts locked. A dropped link keeps it. */
export const LAUNCH_HEADER = 'amide-launch';

/** The status of an answer whose text says why the station will not talk to this PC. */
export const REFUSED = 403;

/** A seat closes an unused socket long before the station would, so that no call is sent into one that is closing. */
export const IDLE_SOCKET_MS = 30_000;
