import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exported } from '../support/bench.ts';
import { amideJson } from '../support/cli.ts';
import { order } from '../support/order-messages.ts';
import { specimen } from '../support/review.ts';
import { salivaModel } from '../support/saliva-model.ts';
import { scratchFolder } from '../support/scratch.ts';

test('amide screen --orders gives each test its order’s number, and says why an order has no result', async () => {
  const [folder, models, orders, data] = [scratchFolder(), scratchFolder(), scratchFolder(), scratchFolder()];
  for (const [seed, id] of ['T1', 'P2', 'ACC3', 'T4', 'P5', 'P6', 'P7'].entries()) {
    specimen('positive', seed).forEach((one, i) => writeFileSync(join(folder, `${id}_${i + 1}.csv`), exported(one)));
  }
  for (const name of ['A', 'B'])
    writeFileSync(join(models, `${name}.json`), await salivaModel({ swapped: name === 'B' }));
  const inOneMinute = (id, control, number, patient) =>
    `MSH|^~\\&|LIS||||202401010900||ORM^O01|${id}|P|2.3\rPID|||${patient}\rORC|${control}|${number}\rOBR|1|||B\r`;
  const files = {
    'again.hl7': ['NW', 'CA', 'NW'].map((control, id) => inOneMinute(id, control, 32, 'P3')).join(''),
    'copy.hl7': ['NW', 'CA', 'NW'].map((control) => inOneMinute(control, control, 42, 'P4')).join(''),
    'latin.hl7': Buffer.from(order({ 73: 'B' }, 'P7', { name: 'Müller^Jörg' }), 'latin1'),
    // Its number is by chance the ID of a patient who has no order.
    'chance.hl7': order({ P6: 'A' }, 'P9'),
    'z.hl7': `\ufeffBHS|^~\\&\r${order({ 11: 'A', 12: 'B' }, 'P1', { tube: 'T1' })}MSH|^~\\&|broken\r${order({ 41: 'A' }, 'P4', { tube: 'T4' })}BTS|3`,
    'frame.bin': `\v${order({ 21: 'b', 22: 'TSH' }, 'P2', { tube: 'T2' }).replaceAll('\r', '\r\n')}\x1c\r`,
    orm: 'MSH|^~\\&|LIS||||20240101||ORM^O01|1|P|2.3\nPID|||P3\nORC|NW|31\nOBR|1|31|ACC3|A\n',
    'a-cancel.txt': order({ 41: 'A' }, 'P4', { control: 'CA' }),
    'list.csv': 'patient,order number,test\nP5,051,\nP7,71,A\nP7,72,A\nP8,81,A\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(orders, name), text);
  const screen = (...names) =>
    amideJson(
      'screen',
      folder,
      '--orders',
      orders,
      '--data',
      data,
      ...names.flatMap((name) => ['--model', join(models, `${name}.json`)]),
    );
  const numbered = ({ results }) =>
    results
      .flatMap(({ patient, sample, test, order }) => (order === null ? [] : `${patient} ${sample} ${test} ${order}`))
      .sort();

  const report = await screen('A', 'B');
  const expected = [
    'P1 T1 A 11',
    'P1 T1 B 12',
    'P2 T2 B 21',
    'P3 ACC3 A 31',
    'P3 ACC3 B 32',
    'P5 null A 051',
    'P5 null B 051',
    'P7 null B 73',
  ];
  expect(numbered(report)).toEqual(expected);
  expect(
    report.results
      .map(({ patient }) => patient)
      .sort()
      .join(''),
  ).toBe('P1P1P2P2P3P3P4P4P5P5P6P6P7P7');
  expect(report.rejectedOrders.map(({ file }) => file)).toEqual(['z.hl7', 'frame.bin']);
  expect(report.unusedOrders.map(({ order }) => order)).toEqual(['71', '72', '81', '42', 'P6', '41']);
  expect(numbered(await screen('B', 'A'))).toEqual(expected);
});
