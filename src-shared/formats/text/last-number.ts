import { IncompleteFile, quoted } from '../refusals.ts';
import { decodeText, LINE_FEED } from './byte-cursor.ts';
import { NUMBERS_ONLY } from './row-shapes.ts';

const TAIL_BYTES = 4000;
/** Among fewer lines, the shortest says little. */
const FEWEST_COMPARED = 40;

/** The last number's decimal mark and what follows it. */
const ending = (line: string): string => /([.,]\d*(e[-+]?\d*)?)?["\s,;]*$/i.exec(line.slice(-60))?.[0].trimEnd() ?? '';
const marks = (line: string): number => line.split(/[.,]/).length;

/** Equal lengths can be chance. A zero that nobody needed shows that the writer pads to a pattern. */
function followOnePattern(lines: string[]): boolean {
  const endings = lines.map(ending);
  return (
    endings.every(({ length }) => length === endings[0].length) &&
    endings.some((text) => /0["\s,;]*$|0e|e[-+]0/i.test(text))
  );
}

const breaksPattern = (last: string, previous: string): boolean =>
  ending(last).length < ending(previous).length || marks(last) < marks(previous);

/** Where zeros are dropped, chance makes a number two digits shorter than all those others once in thousands of files. */
function isFarShorter(last: string, earlier: string[]): boolean {
  const isPadding = /[\s,;]0$/.test(last);
  const { length } = ending(last);
  return !isPadding && earlier.length >= FEWEST_COMPARED && earlier.every((line) => ending(line).length >= length + 2);
}

/**
 * A file that stops inside its last number still parses. Most instruments write every number to one pattern, so a last
 * number that is only the beginning of that pattern, with no line end after it, has been cut.
 */
export function checkLastNumber(bytes: Uint8Array): void {
  if (bytes.at(-1) === LINE_FEED) return;
  const lines = decodeText(bytes.subarray(-TAIL_BYTES)).split(/[\r\n]+/);
  const last = lines.pop() ?? '';
  const earlier = lines.slice(bytes.length > TAIL_BYTES ? 1 : 0).filter((line) => NUMBERS_ONLY.test(line));
  const previous = earlier.at(-1);
  if (!NUMBERS_ONLY.test(last) || previous === undefined) return;
  const isShorter = followOnePattern(earlier) ? breaksPattern(last, previous) : isFarShorter(last, earlier);
  const isCut = /[,;\t]$/.test(last) ? !previous.endsWith(last.slice(-1)) : isShorter;
  if (isCut) throw new IncompleteFile(`its last line stops at ${quoted(last)}`);
}
