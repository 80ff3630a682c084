// Small files in the vendors' binary layouts, for traits that no real file at hand has.
import CFB from 'cfb';

const float32 = (values) => Buffer.from(Float32Array.from(values).buffer);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const doubles = (...values) => Buffer.from(Float64Array.from(values).buffer);

export function oleFile(streams) {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(container, `/${name}`, Buffer.from(content));
  return Buffer.from(CFB.write(container, { type: 'buffer' }));
}

const jascoDescription = ({ y, first, step, axis = 0x10000100, channel = 3 }) =>
  Buffer.concat([words(y.length), doubles(first, first + step * (y.length - 1), step), words(axis, channel)]);

export function flatJws(spectrum) {
  const header = Buffer.alloc(0x740);
  header.write('L~S \x01\0\x01\x83SPECMAN', 'latin1');
  header.writeUInt16LE(1, 0x82);
  header.set(jascoDescription(spectrum), 0x84);
  header.writeUInt32LE(4 * spectrum.y.length, 0xc8);
  header.write(spectrum.title, 0x180);
  return Buffer.concat([header, float32(spectrum.y)]);
}

export function compoundJws(spectrum) {
  const title = Buffer.from(`${spectrum.title}\0`, 'utf16le');
  return oleFile({
    DataInfo: Buffer.concat([words(3, 1, 0, 1, 1), jascoDescription(spectrum)], 96),
    'Y-Data': float32(spectrum.y),
    SampleInfo: Buffer.concat([words(1, title.length), title]),
  });
}

/** One result block of each of the types, from 4000 cm-1 downwards. Its first value is its place in the list. */
export function opusFile(...types) {
  const parameter = (name, type, value) =>
    Buffer.concat([Buffer.from(`${name}\0`), words(type | (value.length << 15)), value]);
  const parameters = Buffer.concat([
    parameter('NPT', 0, words(3)),
    parameter('FXV', 1, doubles(4000)),
    parameter('LXV', 1, doubles(3996)),
  ]);
  const blocks = types.flatMap((type, place) => [
    [type, float32([place, 0.5, 0.25])],
    [type + 0x10, parameters],
  ]);
  let offset = 24 + 12 * blocks.length;
  const directory = blocks.map(([type, body]) => words(type, body.length / 4, (offset += body.length) - body.length));
  return Buffer.concat([
    words(0xfefe0a0a, 0, 0, 24, 40, blocks.length),
    ...directory,
    ...blocks.map(([, body]) => body),
  ]);
}
