/** Why a sample has no result while a conflict holds it. */
export const HELD =
  'Held: the same scan also arrived under another patient or sample. Decide in the Inbox whose it is.';
