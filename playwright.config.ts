import { defineConfig } from '@playwright/test';
import { lightestChromium } from './scripts/chromium.js';

// There is no webServer: each test starts a server of its own, so tests share nothing.
export default defineConfig({
  projects: [
    { name: 'chromium', testDir: 'tests/e2e' },
    { name: 'other-browsers', testDir: 'tests/browsers' },
    // In one worker, which builds the earlier release.
    { name: 'upgrade', testDir: 'tests/upgrade', fullyParallel: false },
  ],
  testMatch: '*.spec.ts',
  fullyParallel: true,
  // One more than two cores can keep busy, since some tests wait for heartbeats in real time.
  workers: 3,
  retries: 0,
  reporter: 'list',
  // Generous, for a busy machine. No test here is about speed.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    locale: 'en-US',
    actionTimeout: 20_000,
    launchOptions: lightestChromium(),
  },
});
