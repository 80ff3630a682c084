import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/operator.ts';

test('the window loads every chunk of its build', async ({ desktop: { page } }) => {
  const chunks = readdirSync(join(import.meta.dirname, '../../out/renderer/assets')).filter((name) =>
    name.endsWith('.js'),
  );
  const load = (names: string[]): Promise<string[]> =>
    Promise.all(names.map((name) => import(`/assets/${name}`).then(() => name, String)));
  expect(chunks.length).toBeGreaterThan(1);
  expect(await page.evaluate(load, chunks)).toEqual(chunks);
});
