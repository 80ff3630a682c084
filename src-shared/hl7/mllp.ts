const START = 0x0b;
const END = 0x1c;

/** A message as MLLP carries it, in UTF-8. */
export const frame = (message: string): Uint8Array => new TextEncoder().encode(`\v${message}\x1c\r`);

export interface Frame {
  /** Of an oversized one, only its beginning. */
  bytes: Uint8Array;
  isOversized: boolean;
}

/** Cuts one connection's bytes into frames. It drops what lies between frames, and a frame that another one interrupts. */
export class FrameReader {
  readonly #limit: number;
  readonly #buffer: Uint8Array;
  #length = 0;
  #isInFrame = false;

  constructor(mostBytes: number) {
    this.#limit = mostBytes;
    this.#buffer = new Uint8Array(mostBytes);
  }

  /** Whether a frame has begun and not ended. */
  get isInFrame(): boolean {
    return this.#isInFrame;
  }

  /** Answers the frames that this chunk completes. */
  push(chunk: Uint8Array): Frame[] {
    const frames: Frame[] = [];
    const buffer = this.#buffer;
    for (const byte of chunk) {
      if (byte === START) [this.#isInFrame, this.#length] = [true, 0];
      else if (!this.#isInFrame) continue;
      else if (byte === END) {
        frames.push({ bytes: buffer.slice(0, this.#length), isOversized: this.#length > this.#limit });
        this.#isInFrame = false;
      } else if (this.#length++ < this.#limit) buffer[this.#length - 1] = byte;
    }
    return frames;
  }
}
