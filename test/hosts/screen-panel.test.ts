import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exported } from '../support/bench.ts';
import { amide, amideJson } from '../support/cli.ts';
import { specimen } from '../support/review.ts';
import { salivaModel } from '../support/saliva-model.ts';
import { scratchFolder } from '../support/scratch.ts';

test('amide screen gives each model’s own answer on one measurement, also in a store that had other models', async () => {
  const [folder, models, data] = [scratchFolder(), scratchFolder(), scratchFolder()];
  specimen('positive', 5).forEach((one, i) => writeFileSync(join(folder, `SIM-1_${i + 1}.csv`), exported(one)));
  const strict = JSON.parse(await salivaModel());
  strict.qualityLimits.limits.minSignal = 100;
  const files = { strict: JSON.stringify(strict), opposite: await salivaModel({ swapped: true }) };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(models, `${name}.json`), text);
  const flags = (...names) => names.flatMap((name) => ['--model', join(models, `${name}.json`)]);
  const screen = async (...names) => (await amideJson('screen', folder, '--data', data, ...flags(...names))).results;

  const alone = await screen('opposite');
  expect(alone).toMatchObject([{ patient: 'SIM-1', test: 'opposite', order: null, call: 'negative' }]);
  expect(await screen('strict', 'opposite')).toMatchObject([{ test: 'strict', status: 'invalid' }, ...alone]);
  expect(await amideJson('verify', '--data', data)).toMatchObject({ ok: true });
  expect((await amide('screen', folder, ...flags('strict', 'strict'))).stderr).toContain(
    'Two models are called strict',
  );
});
