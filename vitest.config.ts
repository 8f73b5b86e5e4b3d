import { defineConfig } from 'vitest/config';
import { sourceOptions } from './scripts/vite/source-options.ts';

const inJsdom = { environment: 'jsdom', setupFiles: ['tests/support/console-setup.ts'] };

/**
 * Loading the console takes longer than most of its tests, so these files share one. They reach it only through
 * `renderApp`, which cleans up after each test, and never use `vi.mock` or set a store.
 */
const pageTests = [
  'src/**/*-page.test.tsx',
  'src/app/{errors,guard,other-vendor}.test.tsx',
  'src/features/users/*/*.test.tsx',
  'src/manage/use-record-form.test.tsx',
  'src/shell/*/{palette,tabs}.test.tsx',
];

export default defineConfig({
  ...sourceOptions,
  test: {
    silent: 'passed-only',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default of a second is too short for a busy machine.
    expect: { poll: { timeout: 20_000, interval: 10 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'server',
          include: ['{server,contract,scripts}/**/*.test.ts', '!server/cli/**'],
          // Each test has an app and a database of its own, so the files can share the loaded modules.
          // None of them may use `vi.mock`.
          isolate: false,
          restoreMocks: true,
          unstubEnvs: true,
          unstubGlobals: true,
        },
      },
      {
        extends: true,
        test: { name: 'cli', include: ['server/cli/*.test.ts'], globalSetup: 'tests/support/build-first.ts' },
      },
      { extends: true, test: { name: 'properties', include: ['tests/properties/*.test.ts'] } },
      { extends: true, test: { ...inJsdom, name: 'pages', include: pageTests, isolate: false } },
      {
        extends: true,
        test: {
          ...inJsdom,
          name: 'console',
          include: ['{src,modules}/**/*.test.{ts,tsx}', ...pageTests.map((files) => `!${files}`)],
        },
      },
      {
        extends: true,
        test: { name: 'operations', include: ['tests/operations/*.test.ts'], testTimeout: 600_000 },
      },
    ],
  },
});
