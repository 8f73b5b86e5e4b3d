import { defineConfig } from '@playwright/test';
import { installedChromium } from './scripts/chromium.js';

// There is no webServer: each test starts a server of its own, so tests share nothing.
export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  workers: 2,
  retries: 0,
  reporter: 'list',
  use: { locale: 'en-US', trace: 'retain-on-failure', launchOptions: installedChromium() },
});
