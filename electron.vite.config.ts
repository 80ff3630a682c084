import { globSync } from 'node:fs';
import { basename } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

// Every process and worker thread starts from a file named NAME.entry.ts, which becomes out/main/NAME.js.
const entries = Object.fromEntries(
  globSync('src-main/**/*.entry.ts').map((file) => [basename(file, '.entry.ts'), file]),
);

// Joined into one file by scripts/collect-licences.ts.
const license = { fileName: 'licences.md' };

/**
 * electron-vite pastes `const require` and `const __dirname` into each finished chunk that mentions them, which is a
 * syntax error if a bundled library declares its own. Rolldown supplies `require`, and `define` the two paths; both
 * know a library's own name from the global one.
 */
const withoutPastedShims: Plugin = {
  name: 'amide:without-pasted-shims',
  configResolved({ plugins }) {
    const shims = plugins.find(({ name }) => name === 'vite:esm-shim');
    if (!shims) throw new Error('electron-vite no longer has vite:esm-shim. See whether this plugin is still needed.');
    shims.applyToEnvironment = () => false;
  },
};

export default defineConfig({
  main: {
    plugins: [withoutPastedShims],
    define: { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    build: {
      target: 'node20',
      license,
      rolldownOptions: { input: entries, output: { format: 'es', chunkFileNames: '[name]-[hash].js' } },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: 'src-main/hosts/desktop/preload.ts',
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    plugins: [react()],
    build: {
      target: 'chrome130',
      license,
      minify: true,
      // Inlined data: URLs would need a looser content security policy.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
});
