import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/seeded-properties.ts'],
    maxWorkers: '100%',
    // Files share the loaded source and the trained models, so a test must undo whatever it mocks.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Vitest's own loader reaches every import through a getter, which makes numeric loops several times slower.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
