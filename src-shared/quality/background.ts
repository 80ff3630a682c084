// A whole word, so that the patient BG-0042 or a name that merely contains these letters is no background.
const BACKGROUND_WORD = /(?<![a-z0-9])(background|bkgd|bkg|bckg|bckgnd|bkgnd)(?![a-z])/i;

/** A background that the instrument's software saved beside the scans. It is logged, and is never a replicate. */
export function isSavedBackground({ name, title }: { name: string; title: string | null }): boolean {
  return BACKGROUND_WORD.test(name) || BACKGROUND_WORD.test(title ?? '');
}
