import { expect } from '@playwright/test';
import { mainChunks, scriptsIn } from '../support/built-chunks.ts';
import { test } from './support/operator.ts';

test('the window loads every chunk of its build', async ({ desktop: { page } }) => {
  const chunks = scriptsIn('out/renderer/assets');
  const load = (names: string[]): Promise<string[]> =>
    Promise.all(names.map((name) => import(`/assets/${name}`).then(() => name, String)));
  expect(chunks.length).toBeGreaterThan(1);
  expect(await page.evaluate(load, chunks)).toEqual(chunks);
});

test('Electron loads every chunk of the main process, with the packages that they import', async ({
  desktop: { app },
}) => {
  const chunks = mainChunks();
  const loaded = await app.evaluate(({ app }, names) => {
    const { constants, runInThisContext } = process.getBuiltinModule('vm');
    const { pathToFileURL } = process.getBuiltinModule('url');
    // Code that Playwright evaluates has no import() of its own.
    const load = runInThisContext('(url) => import(url)', {
      importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    });
    const urlOf = (name: string): string => pathToFileURL(`${app.getAppPath()}/out/main/${name}`).href;
    return Promise.all(names.map((name) => load(urlOf(name)).then(() => name, String)));
  }, chunks);
  expect(chunks.length).toBeGreaterThan(1);
  expect(loaded).toEqual(chunks);
});
