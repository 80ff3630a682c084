import { must } from './model.ts';

/** A laboratory system: for each order number it keeps the last message. */
export class Receiver {
  #orders = new Map();
  #controlIds = new Set();

  receive(text) {
    const segments = text.split('\r').map((line) => line.split('|'));
    const field = (name, number) => segments.find(([first]) => first === name)[number];
    const [controlId, order, patient] = [field('MSH', 9), field('OBR', 3).split('^')[0], field('PID', 3).split('^')[0]];
    must(!this.#controlIds.has(controlId), 'A message was delivered twice.');
    this.#controlIds.add(controlId);
    const [earlier, status] = [this.#orders.get(order), field('OBX', 11)];
    must(earlier || status === 'F' || status === 'X', 'A message corrects an order that was never sent.');
    must(!earlier || earlier.patient === patient, 'An order changed its patient.');
    const answer = field('OBX', 5).split('^')[1];
    const call = status !== 'W' && ['positive', 'negative'].includes(answer) ? answer : null;
    const tube = field('SPM', 2) === order ? null : field('SPM', 2);
    this.#orders.set(order, { patient, tube, call, comment: /Signature \d+/.exec(text)?.[0] });
  }

  /** It has each sample's last signature, and no call besides. One that found no outbox waits while it is under correction. */
  checkAgainst(model, record) {
    const describe = ({ comment, patient, tube, call }) => `${comment}: ${patient} ${tube} ${call}`;
    const mayWait = (id) => {
      const { decision, hadOutbox } = model.signed.get(id);
      return decision === 'released' && !hadOutbox && record.samples.get(id).review === 'amended';
    };
    const held = [...this.#orders.values()].filter(
      ({ comment }) => !comment || !mayWait(model.signedSamples.get(comment)),
    );
    const signed = [...model.signed].flatMap(([id, signature]) => (mayWait(id) ? [] : signature));
    const [heard, said] = [held, signed].map((list) => new Set(list.map(describe)));
    for (const one of said) must(heard.has(one), `The receiver lacks “${one}”.`);
    for (const one of held)
      must(one.call === null || said.has(describe(one)), `The receiver still has “${describe(one)}”.`);
  }
}
