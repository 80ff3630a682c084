export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LOWER_E = 0x65;

/** Every power of ten that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const BLANKED = /^(#?nan|#?n\/?a|[-+]?inf(inity)?|-?1\.#(inf|ind|qnan)\w*)(?![\w/])/i;

const utf8 = new TextDecoder();

export const decodeText = (bytes: Uint8Array): string => utf8.decode(bytes);

export interface Dialect {
  /** The byte between cells. SPACE stands for any run of spaces and tabs. */
  delimiter: number;
  /** Whether a comma after digits is a decimal mark. It can be that and the delimiter too, as in `4000,00,98,87`. */
  decimalComma: boolean;
}

/** Reads lines of numbers straight from bytes, which is several times faster than making a string of each cell. */
export class ByteCursor {
  readonly bytes: Uint8Array;
  at: number;
  /** The cell that `readCell` last accepted; NaN if it was empty or blanked. */
  value = NaN;
  /** A file with both marks uses one of them to group thousands, and cannot be read safely. */
  sawPoint = false;
  sawComma = false;
  private delimiter = COMMA;
  private decimalComma = false;

  constructor(bytes: Uint8Array) {
    // One class of array, whatever the caller's, keeps the loops below monomorphic.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  }

  use(dialect: Dialect): void {
    this.delimiter = dialect.delimiter;
    this.decimalComma = dialect.decimalComma;
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  get atLineEnd(): boolean {
    return this.done || this.bytes[this.at] === LINE_FEED || this.bytes[this.at] === RETURN;
  }

  /** The line, counted from 1, that holds an offset. It counts from the start, so it is for messages. */
  lineAt(offset: number): number {
    const { bytes } = this;
    let line = 1;
    for (let i = 0; i < offset; i++) {
      if (bytes[i] === LINE_FEED || (bytes[i] === RETURN && bytes[i + 1] !== LINE_FEED)) line++;
    }
    return line;
  }

  /** The rest of this line, or its first `limit` bytes. Moves to the start of the next. */
  readLine(limit = Infinity): string {
    const start = this.at;
    while (!this.atLineEnd) this.at++;
    const text = decodeText(this.bytes.subarray(start, Math.min(this.at, start + limit)));
    this.passLineEnd();
    return text;
  }

  passLineEnd(): void {
    const { bytes } = this;
    if (this.at < bytes.length && bytes[this.at] === RETURN) this.at++;
    if (this.at < bytes.length && bytes[this.at] === LINE_FEED) this.at++;
  }

  /** Reads one cell as text, and its delimiter. Within quotes, delimiters and line ends belong to the cell. */
  readText(): string {
    const { bytes } = this;
    const start = this.at;
    while (bytes[this.at] === SPACE) this.at++;
    const isQuoted = bytes[this.at] === QUOTE;
    for (
      let isOpen = false;
      !this.done && (isOpen || (!this.atLineEnd && bytes[this.at] !== this.delimiter));
      this.at++
    ) {
      if (isQuoted && bytes[this.at] === QUOTE) isOpen = !isOpen;
    }
    const text = decodeText(bytes.subarray(start, this.at)).trim();
    if (!this.atLineEnd) this.at++;
    return isQuoted ? text.replace(/^"|"$/g, '').replaceAll('""', '"').trim() : text;
  }

  /** Reads one cell and its delimiter. If the cell is not a number, a blank or empty, gives false and stays put. */
  readCell(): boolean {
    const { bytes, delimiter } = this;
    const start = this.at;
    if (start < bytes.length && bytes[start] <= QUOTE) this.skipPadding();
    const first = this.at;
    this.readNumber();
    if (this.at < bytes.length && bytes[this.at] === delimiter && delimiter !== SPACE) {
      this.at++;
      return true;
    }
    return this.atLineEnd || this.finishUnusualCell(start, first);
  }

  private finishUnusualCell(start: number, first: number): boolean {
    const blanked = this.bytes[this.at] > QUOTE && BLANKED.exec(decodeText(this.bytes.subarray(first, first + 16)));
    if (blanked) {
      this.value = NaN;
      this.at = first + blanked[0].length;
    }
    const end = this.at;
    this.skipPadding();
    if (this.atLineEnd || (this.delimiter === SPACE && this.at > end)) return true;
    const isDelimited = this.bytes[this.at] === this.delimiter;
    this.at = isDelimited ? this.at + 1 : start;
    return isDelimited;
  }

  private skipPadding(): void {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte !== SPACE && byte !== QUOTE && (byte !== TAB || this.delimiter === TAB)) return;
    }
  }

  /** Correctly rounded: an exact integer times or over an exact power of ten is (Clinger 1990), and the rest go to Number. */
  private readNumber(): void {
    const { bytes } = this;
    const end = bytes.length;
    const start = this.at;
    let at = start;
    const negative = at < end && bytes[at] === MINUS;
    if (negative || (at < end && bytes[at] === PLUS)) at++;

    const firstDigit = at;
    let mantissa = 0;
    let power = 0;
    let digit: number;
    for (; at < end && (digit = bytes[at] - ZERO) >>> 0 < 10; at++) mantissa = mantissa * 10 + digit;
    let digits = at - firstDigit;
    if (at < end && (bytes[at] === POINT || (this.decimalComma && bytes[at] === COMMA && this.isDigit(at + 1)))) {
      if (bytes[at] === POINT) this.sawPoint = true;
      else this.sawComma = true;
      const firstDecimal = ++at;
      for (; at < end && (digit = bytes[at] - ZERO) >>> 0 < 10; at++) mantissa = mantissa * 10 + digit;
      power = firstDecimal - at;
      digits -= power;
    }
    if (digits === 0 || digits > 400) {
      this.value = NaN;
      return;
    }

    if (at + 1 < end && (bytes[at] | SPACE) === LOWER_E) {
      const sign = bytes[at + 1];
      let next = sign === MINUS || sign === PLUS ? at + 2 : at + 1;
      const firstOfExponent = next;
      let exponent = 0;
      for (; next < end && next < firstOfExponent + 4 && (digit = bytes[next] - ZERO) >>> 0 < 10; next++) {
        exponent = exponent * 10 + digit;
      }
      if (next > firstOfExponent) {
        power += sign === MINUS ? -exponent : exponent;
        at = next;
      }
    }

    this.at = at;
    if (mantissa > Number.MAX_SAFE_INTEGER || power < -22 || power > 22) {
      this.value = this.longNumber(start, at);
    } else {
      const size = power < 0 ? mantissa / POWERS_OF_TEN[-power] : mantissa * POWERS_OF_TEN[power];
      this.value = negative ? -size : size;
    }
  }

  private longNumber(start: number, end: number): number {
    const value = Number(decodeText(this.bytes.subarray(start, end)).replace(',', '.'));
    return Number.isFinite(value) ? value : NaN;
  }

  private isDigit(at: number): boolean {
    return at < this.bytes.length && (this.bytes[at] - ZERO) >>> 0 < 10;
  }
}
