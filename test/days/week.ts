import { seededRandom } from '../../src-shared/random.ts';
import { isRefusal } from '../../src-shared/refusal.ts';
import { Lab, TEMPLATE } from './lab.ts';
import { Model, must } from './model.ts';
import { Receiver } from './receiver.ts';
import { differences, readRecord } from './record.ts';
import { checkRules } from './rules.ts';

/** One step's choices. */
export function diceOf(seed) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  return { below, chance: (share) => random() < share, pick: (items) => items[below(items.length)] };
}

/** Some days on one station, with the model beside it. */
export class Week {
  lab = new Lab(TEMPLATE);
  model = new Model();
  receiver = new Receiver();
  record = readRecord(this.lab.db);
  story = [];
  day = 0;
  /** `unset`, `set` or `unreachable`. */
  outbox = 'unset';
  /** The scans of each correction so far, for undoing one later. */
  corrections = [];
  /** The drop that lies on each bench, with its scans that are still to come. */
  drying = new Map();
  #counts = new Map();
  #tally;

  constructor(tally) {
    this.#tally = tally;
  }

  /** 0, 1, 2 and so on, for each key. */
  next(key) {
    this.#counts.set(key, (this.#counts.get(key) ?? -1) + 1);
    return this.#counts.get(key);
  }

  count(kind, outcome = 'took effect') {
    const row = (this.#tally[kind] ??= { 'took effect': 0, 'changed nothing': 0, refused: 0 });
    row[outcome]++;
  }

  /**
   * Does one thing, and holds the station against the model. Unless it is refused, `then` tells the model of it, and
   * answers the changes that were asked for. `isUnseen` marks what leaves no trace in the record's outline.
   */
  async act(kind, words, work, { then, isUnseen = false, mayBeRefused = true } = {}) {
    const before = this.record;
    this.lab.pass(5000);
    this.story.push(`${kind} ${words}`);
    let [value, refusal] = [];
    try {
      value = await work();
    } catch (error) {
      if (!isRefusal(error) && !error.message.startsWith('refused')) throw error;
      refusal = error.message;
    }
    await this.lab.settle();
    const after = (this.record = readRecord(this.lab.db));
    const changes = differences(before, after);
    this.story.push(...(refusal ? [refusal] : []).concat(changes).map((line) => `      ${line}`));
    must(!refusal || mayBeRefused, 'That may not be refused.');
    must(!refusal || changes.length === 0, 'A refusal changed the record.');
    this.model.follow(before, after, (!refusal && then?.(value, before)) || {});
    checkRules(this.model, before, after);
    if (this.outbox === 'set') await this.hearMessages();
    this.count(kind, refusal ? 'refused' : changes.length > 0 || isUnseen ? 'took effect' : 'changed nothing');
    return { isDone: !refusal, value, before };
  }

  call(kind, name, input, options) {
    const words = JSON.stringify(input, (key, value) =>
      ['password', 'reason', 'override'].includes(key) ? undefined : value,
    );
    return this.act(kind, words, () => this.lab.call(name, input), options);
  }

  async hearMessages() {
    for (const text of await this.lab.collectMessages()) {
      this.receiver.receive(text);
      this.count('(message delivered)');
    }
    this.receiver.checkAgainst(this.model, this.record);
  }

  mustBeAsIn(earlier) {
    // An order with no tube, made soon after a sample was measured, may be answered by it once its scans have moved.
    const mayBeTaken = earlier.orders.filter(({ tube, state }) => tube === null && state === 'open');
    const left = differences(earlier, this.record).filter(
      (line) => !mayBeTaken.some(({ patient }) => line.includes(`order: ${patient} null`)),
    );
    must(left.length === 0, `Undoing it did not restore the record:\n${left.join('\n')}`);
  }
}
