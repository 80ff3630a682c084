import { startsWith, ZIP } from '../formats/foreign-files.ts';
import { quoted } from '../formats/refusals.ts';
import { Rejection } from './rejection.ts';

/** HL7's table 0211, as far as its sets leave the delimiters' bytes alone, by the names that `TextDecoder` has. */
const CHARACTER_SETS: [RegExp, string][] = [
  [/^(UNICODE|(UNICODE )?UTF-?8)$/i, 'utf-8'],
  [/^(?:ISO[- ]?)?8859[/-]([1-9]|15)$/i, 'iso-8859-$1'],
  [/^(?:WINDOWS-|CP)(125[0-8])$/i, 'windows-$1'],
  [/^GB 18030-2000$/i, 'gb18030'],
  [/^KS X 1001$/i, 'euc-kr'],
  [/^BIG-5$/i, 'big5'],
];

const HEADER = /^MSH([^\w\s])([^\w\s])([^\w\s])([^\w\s])([^\w\s])/;
const SEGMENT_NAME = /^[A-Z][A-Z\d]{2}$/;
const LONGEST_INDENT = 80;
const LONGEST_HEADER = 4096;

/** It gives one character for each byte, so places in the text are places in the bytes. */
const bytewise = new TextDecoder('latin1');

interface Syntax {
  /** By the letters of their escapes: field, component, repetition, escape and subcomponent. */
  delimiters: Record<'F' | 'S' | 'R' | 'E' | 'T', string>;
  encoding: string;
}

function unescaped(text: string, { delimiters, encoding }: Syntax): string {
  const parts = text.split(delimiters.E);
  const meaningOf = (code: string): string => {
    if (Object.hasOwn(delimiters, code)) return delimiters[code as keyof typeof delimiters];
    if (/^X([\da-f]{2})+$/i.test(code)) {
      return new TextDecoder(encoding).decode(
        Uint8Array.from(code.match(/[\da-f]{2}/gi) ?? [], (pair) => parseInt(pair, 16)),
      );
    }
    if (/^\.(br|sp)/.test(code)) return '\n';
    // Highlighting has no meaning here. Anything else was a backslash that the sender did not escape.
    return /^[HN]$/.test(code) ? '' : delimiters.E + code + delimiters.E;
  };
  return parts
    .map((part, place) => (place % 2 === 0 ? part : place < parts.length - 1 ? meaningOf(part) : delimiters.E + part))
    .join('');
}

/** Fields and their parts are counted from 1, as the standard counts them. */
export class Segment {
  readonly name: string;
  readonly #fields: string[];
  readonly #syntax: Syntax;

  constructor(line: string, syntax: Syntax) {
    this.#syntax = syntax;
    this.#fields = line.split(syntax.delimiters.F);
    this.name = this.#fields[0];
    if (this.name === 'MSH') this.#fields.splice(1, 0, '');
  }

  /** Unescaped and trimmed. Empty where it is missing, or is HL7's null. */
  get(field: number, component = 1, subcomponent = 1, repetition = 1): string {
    const { R, S, T } = this.#syntax.delimiters;
    const part = (text: string | undefined, delimiter: string, number: number): string | undefined =>
      text?.split(delimiter, number).at(number - 1);
    const text = part(part(part(this.#fields.at(field), R, repetition), S, component), T, subcomponent) ?? '';
    return text === '""' ? '' : unescaped(text, this.#syntax).trim();
  }

  /** The first `count` components. */
  components(field: number, count: number, repetition = 1): string[] {
    return Array.from({ length: count }, (_, place) => this.get(field, place + 1, 1, repetition));
  }

  /** The first `count` subcomponents. */
  subcomponents(field: number, component: number, count: number, repetition = 1): string[] {
    return Array.from({ length: count }, (_, place) => this.get(field, component, place + 1, repetition));
  }

  repetitions(field: number): number {
    return this.#fields.at(field)?.split(this.#syntax.delimiters.R).length ?? 0;
  }
}

export interface Message {
  header: Segment;
  /** The header too. */
  segments: Segment[];
  /** With a carriage return after each segment, however they came. Bytes that were no character are U+FFFD. */
  text: string;
}

function linesOf(text: string): string[] {
  // eslint-disable-next-line no-control-regex
  const lines = text.split(/[\r\n\v\x1c]+/);
  return lines.map((line) => line.replace(/^[\s\p{Cc}]+/u, '')).filter(Boolean);
}

function headerOf(line: string, encoding: string): { header: Segment; syntax: Syntax } {
  const [F, S, R, E, T] = HEADER.exec(line)?.slice(1) ?? [];
  if (new Set([F, S, R, E, T]).size < 5) {
    throw new Rejection(100, 'This is not an HL7 message: it does not begin with MSH and five different delimiters.');
  }
  const syntax = { delimiters: { F, S, R, E, T }, encoding };
  return { header: new Segment(line, syntax), syntax };
}

/** The header alone, which is enough to answer a message that cannot be read further. */
export function readHeader(bytes: Uint8Array): Segment {
  const [line = ''] = linesOf(new TextDecoder().decode(bytes.subarray(0, LONGEST_HEADER)));
  return headerOf(line, 'utf-8').header;
}

function encodingOf(declared: string, unstated: string): string {
  if (/^((US-)?ASCII)?$/i.test(declared)) return unstated;
  const known = CHARACTER_SETS.find(([name]) => name.test(declared));
  if (!known) throw new Rejection(103, `The character set ${quoted(declared)} in MSH-18 is not supported. Send UTF-8.`);
  return declared.replace(...known);
}

/** Only a carriage return ends a segment. A sender that keeps to that may leave the line feeds of a note as they are. */
function withLineFeedsEscaped(text: string, { delimiters: { F, E } }: Syntax): string {
  if (!/^[^\n]*\r/.test(text.trimStart())) return text;
  return text.replace(/(?<=[^\r\n])\n+(?=[^\r\n])/g, (feeds, at: number) => {
    const next = text.slice(at + feeds.length, at + feeds.length + LONGEST_INDENT + 4).trimStart();
    const isBetweenSegments = (SEGMENT_NAME.test(next.slice(0, 3)) && next[3] === F) || /^\p{Cc}/u.test(next);
    return isBetweenSegments ? feeds : `${E}.br${E}`.repeat(feeds.length);
  });
}

/** `unstated` is the encoding of a message whose MSH-18 names none. */
export function readMessage(bytes: Uint8Array, unstated = 'utf-8'): Message {
  const encoding = encodingOf(readHeader(bytes).get(18), unstated);
  const decoded = new TextDecoder(encoding).decode(bytes);
  const { header, syntax } = headerOf(linesOf(decoded)[0], encoding);
  const lines = linesOf(withLineFeedsEscaped(decoded.trimEnd(), syntax));
  const segments = lines.map((line) => new Segment(line, syntax));
  const broken = segments.findIndex(({ name }) => !SEGMENT_NAME.test(name));
  if (broken >= 0) throw new Rejection(100, `Line ${broken + 1}, ${quoted(lines[broken])}, is not a segment.`);
  return { header, segments, text: `${lines.join('\r')}\r` };
}

/** A message or a part of a batch's envelope begins a line, follows a frame's mark, or follows a byte order mark. */
// eslint-disable-next-line no-control-regex
const BOUNDARY = /(?<=^|[\r\n\v\x1c]|ï»¿)[ \t]{0,80}(MSH|[FB][HT]S)(?=[^\w ,;\t-]|$)/g;

const DELIMITERS = /^[^\w\s]{3}/;

/** The messages of a file, without batch headers and trailers. Null where it is not HL7. */
export function splitMessages(bytes: Uint8Array): Uint8Array[] | null {
  // A workbook's packed bytes could spell anything.
  if (startsWith(bytes, ZIP)) return null;
  const text = bytewise.decode(bytes);
  const starts = [...text.matchAll(BOUNDARY)];
  // A row of a sheet may begin with an ID such as BHS/001.
  if (!starts.some(({ 0: lead, index }) => DELIMITERS.test(text.slice(index + lead.length, index + lead.length + 3))))
    return null;
  return [{ index: 0, 1: '' }, ...starts].flatMap(({ index, 1: name }, place) => {
    const end = starts.at(place)?.index ?? bytes.length;
    // An order that has lost its header is given too, so that it is rejected and not overlooked.
    const isMessage = name === 'MSH' || /^ORC\W/m.test(text.slice(index, end));
    return isMessage ? [bytes.subarray(index, text.endsWith('ï»¿', end) ? end - 3 : end)] : [];
  });
}
