import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { freePort } from './seats.ts';
import { until } from './station.ts';

export { order } from './order-messages.ts';

/** A laboratory system's connection on loopback. `send` answers the acknowledgement. */
export async function connectTo(port) {
  const socket = connect({ host: '127.0.0.1', port });
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  let text = '';
  socket.setEncoding('utf8').on('data', (chunk) => (text += chunk));
  socket.on('error', () => {});
  const next = async () => {
    await until(() => text.includes('\x1c\r'));
    const [ack] = text.split('\x1c\r');
    text = text.slice(ack.length + 2);
    return ack.slice(1);
  };
  const send = (message) => {
    socket.write(Buffer.concat(['\v', message, '\x1c\r'].map((part) => Buffer.from(part))));
    return next();
  };
  return { socket, next, send };
}

export const codeOf = (ack) => /MSA\|(\w+)/.exec(ack)[1];

/** Switches a bench's port on, with `SCR` as its assay's code, and gives it the verbs of a laboratory system. */
export async function withOrders(bench, settings = {}) {
  bench.port = await freePort();
  bench.configure = (more = {}) =>
    bench.call('orders.saveSettings', {
      ...{ listen: true, port: bench.port, requireOrder: false, codes: [{ code: 'SCR', assayId: bench.assayId }] },
      ...settings,
      ...more,
    });
  await bench.configure();
  bench.link = await connectTo(bench.port);
  bench.send = async (message) => {
    const ack = await bench.link.send(message);
    await bench.settle();
    return ack;
  };
  bench.worklist = async () =>
    (await bench.call('worklist.get')).items.map(({ patient, sample, state, orders }) =>
      [patient, sample, ...orders.map(({ number }) => number), state].filter(Boolean).join(' '),
    );
  bench.numbers = async () =>
    (await bench.samples()).map(({ patient, name, orders }) =>
      [patient, name, ...orders.filter(({ standing }) => standing === 'active').map(({ facts }) => facts.number)]
        .filter(Boolean)
        .join(' '),
    );
  bench.questions = () => bench.call('orders.questions');
  bench.answer = async (name, question, more) => {
    const sample = name === 'answerOffer' && { sampleId: question.sampleId };
    await bench.call(`orders.${name}`, { orderIds: question.orders.map(({ id }) => id), ...sample, ...more });
    await bench.settle();
  };
  bench.log = () => bench.station.db.select('receivedMessages', 'ORDER BY id');
  return bench;
}
