import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { _electron, chromium, errors as playwrightErrors } from '@playwright/test';
import { signIn } from '../../support/accounts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { startServer } from '../../support/served.ts';
import { unwrap } from '../../support/station.ts';

const ROOT = join(import.meta.dirname, '../../..');

/** Collects whatever a user would never see but should not happen: script errors and policy violations. */
function watchForErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

async function signInAndWait(page, call) {
  await signIn(call);
  await page.getByRole('navigation', { name: 'Screens' }).waitFor();
}

/**
 * Playwright cannot hold a packaged app back until it has attached. If it attaches just as the first page commits, it
 * misses that navigation and waits for ever, though the app is running. It kills the app when it times out.
 */
async function launchElectron(options, triesLeft = 2) {
  try {
    return await _electron.launch({ ...options, timeout: 20_000 });
  } catch (error) {
    if (triesLeft === 0 || !(error instanceof playwrightErrors.TimeoutError)) throw error;
    return launchElectron(options, triesLeft - 1);
  }
}

/** The desktop app. `call` goes through the window's own transport, to set a scene quickly. */
export async function launchDesktop({
  data = scratchFolder(),
  signedIn = true,
  args = [],
  preload,
  dataArgs = [`--data=${data}`],
} = {}) {
  // The packaged app loads no script but its own.
  const executablePath = preload ? undefined : process.env.AMIDE_PACKAGED;
  const app = await launchElectron({
    executablePath,
    // Keeps the window's profile, which lasts over a restart, out of the user's own.
    env: { ...process.env, XDG_CONFIG_HOME: `${data}-config`, XDG_DATA_HOME: `${data}-default` },
    args: [...(executablePath ? [] : [...(preload ? ['-r', preload] : []), ROOT]), ...dataArgs, ...args],
  });
  const page = await app.firstWindow();
  const errors = watchForErrors(page);
  await page.waitForFunction(() => 'amide' in window);
  const call = async (name, input = {}) =>
    unwrap(await page.evaluate(([n, i]) => window.amide.call(n, i), [name, input]));
  if (signedIn) await signInAndWait(page, call);
  const close = async () => {
    // Answers "Close Amide", should a sample still be on the bench.
    await app.evaluate(({ dialog }) => void (dialog.showMessageBox = async () => ({ response: 1 })));
    await app.close();
  };
  return { app, page, data, errors, call, close };
}

/** The same station under `amide serve`, in Chromium. */
export async function launchBrowser({ data = scratchFolder(), signedIn = true } = {}) {
  const { ready, stop } = startServer('--data', data);
  const { url, cookie, call } = await ready;
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  const page = await (await browser.newContext({ viewport: { width: 1366, height: 768 } })).newPage();
  const errors = watchForErrors(page);
  // The page and `call` are one seat.
  const [name, value] = cookie.split('=');
  await page.context().addCookies([{ name, value, url: url.origin }]);
  await page.goto(url.href);
  const close = async () => {
    await browser.close();
    await stop();
  };
  if (signedIn) await signInAndWait(page, call);
  return { page, data, errors, call, close, stop };
}
