const FINDING =
  /^(non-?|un)?(pos(itive)?|neg(ative)?|cases?|controls?|ctrl|healthy|normal|cancer|tumou?r|benign|malignant|infected|diseased?|sick)$/i;
const NO_FINDING =
  /^(final|preliminary|provisional|complete|done|verified|reported|authori[sz]ed)$|^(19|20)\d\d$|\d[-/.]\w+[-/.]\d/i;

/** A word that is a diagnosis, whatever its column is headed. */
export const isFinding = (text: string): boolean => FINDING.test(text);

/** A date, a year, or the state of a report. */
export const isNoFinding = (text: string): boolean => NO_FINDING.test(text);
