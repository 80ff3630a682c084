import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';

const SELF = "'self'";
const NONE = "'none'";

/** The built window, as both hosts serve it. It may load nothing but its own files. */
export const pages = new Hono()
  .use(
    secureHeaders({
      strictTransportSecurity: false,
      // Electron's main process crashes on this header under a custom scheme.
      originAgentCluster: false,
      contentSecurityPolicy: {
        defaultSrc: [NONE],
        scriptSrc: [SELF],
        styleSrc: [SELF],
        fontSrc: [SELF],
        connectSrc: [SELF],
        // A chart is saved by drawing it as an image first.
        imgSrc: [SELF, 'blob:'],
        baseUri: [NONE],
        formAction: [NONE],
        frameAncestors: [NONE],
      },
    }),
  )
  .use(serveStatic({ root: join(import.meta.dirname, '../../out/renderer') }));
