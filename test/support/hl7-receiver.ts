import { once } from 'node:events';
import { createServer } from 'node:net';
import dictionary from 'hl7-dictionary';
import { Message } from 'node-hl7-client';

export const fieldOf = (text, path) => new Message({ text }).get(path).toString();

/** A field as it is written, with its components. */
export const rawField = (text, name, number) =>
  text
    .split('\r')
    .find((line) => line.startsWith(name))
    .split('|')[name === 'MSH' ? number - 1 : number] ?? '';

/**
 * A receiver on loopback. `script` is given each message with `ack(code, more, controlId)` and the socket, and answers as
 * it likes.
 */
export async function startReceiver(script = ({ ack }) => ack('AA'), port = 0) {
  const receiver = { script, received: [], sockets: new Set() };
  const server = createServer((socket) => {
    receiver.sockets.add(socket.unref().on('error', () => {}));
    let pending = '';
    socket.setEncoding('utf8').on('data', (chunk) => {
      const frames = (pending + chunk).split('\x1c\r');
      pending = frames.pop();
      for (const text of frames.map((one) => one.slice(1))) {
        receiver.received.push(text);
        const ack = (code, more = '', controlId = rawField(text, 'MSH', 10)) =>
          socket.write(`\vMSH|^~\\&|LIS||||20270105||ACK^R01|1|P|2.5.1\rMSA|${code}|${controlId}${more}\r\x1c\r`);
        receiver.script({ text, ack, socket, count: receiver.received.length });
      }
    });
  });
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  receiver.port = server.address().port;
  receiver.stop = () => {
    for (const socket of receiver.sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  return receiver;
}

/** Whatever a message has that is too long for v2.5.1, or lacks that it requires, by another project's definitions. */
export function departuresFromStandard(text) {
  const { segments, fields: types } = dictionary.definitions['2.5.1'];
  return text
    .split('\r')
    .filter(Boolean)
    .flatMap((line) => {
      const [name, ...fields] = line.replace(/^MSH\|\^~\\&/, 'MSH|F|ENCO').split('|');
      return segments[name].fields.flatMap(({ len, opt, datatype }, index) => {
        const place = `${name}-${index + 1}`;
        if (!fields[index]) return opt === 2 ? `${place} missing` : [];
        const parts = types[datatype === 'VARIES' ? fields[1] : datatype].subfields;
        return fields[index].split('~').flatMap((field) => [
          // The standard gives OBX-2 two characters, and its own types, such as XAD, three.
          ...(field.length > (place === 'OBX-2' ? 3 : len) ? [place] : []),
          ...field.split('^').flatMap((component, number) => {
            const part = parts[number];
            const most = types[part?.datatype]?.subfields[0]?.len ?? part?.len;
            return component.length > most ? `${place}.${number + 1}` : [];
          }),
        ]);
      });
    });
}
