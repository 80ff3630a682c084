import { app, protocol, session } from 'electron';
import { pages } from '../pages.ts';

export const SCHEME = 'amide';
const ORIGIN = `${SCHEME}://station`;

export const PAGE_URL = `${ORIGIN}/index.html`;

export function isOurPage(url: string): boolean {
  return url.startsWith(`${ORIGIN}/`);
}

/** Must run before the app is ready. */
export function lockDownApp(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  // Nothing that Chromium might fetch by itself can find a host.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-navigate', (event) => isOurPage(event.url) || event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function lockDownSession(): void {
  const { defaultSession } = session;
  protocol.handle(SCHEME, (request) => pages.fetch(request));
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.webRequest.onBeforeRequest(({ url }, respond) =>
    respond({ cancel: !isOurPage(url) && !url.startsWith(`blob:${ORIGIN}/`) }),
  );
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
}
