import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import project from './package.json' with { type: 'json' };

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  define: { __VERSION__: JSON.stringify(project.version) },
  test: {
    silent: 'passed-only',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'server',
          include: ['{server,contract,scripts}/**/*.test.ts', 'tests/properties/*.test.ts'],
        },
      },
      {
        extends: true,
        test: {
          name: 'console',
          include: ['src/**/*.test.{ts,tsx}'],
          environment: 'jsdom',
          setupFiles: ['tests/support/console-setup.ts'],
        },
      },
      {
        extends: true,
        test: { name: 'operations', include: ['tests/operations/*.test.ts'], testTimeout: 600_000 },
      },
    ],
  },
});
