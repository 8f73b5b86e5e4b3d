import { existsSync } from 'node:fs';
import { findProgram } from './find-program.js';
import { fail } from './run.js';

/** Playwright's launch options for the browser installed on this machine, with its own traffic turned off. */
export function installedChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !existsSync(CHROME_PATH))
    fail(`CHROME_PATH names ${CHROME_PATH}, which does not exist.`);
  return {
    executablePath:
      CHROME_PATH ||
      findProgram(['chromium', 'chromium-browser', 'google-chrome', 'chrome']) ||
      fail('Chromium is not on PATH: install it, or set CHROME_PATH to a Chrome or Chromium program.'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  };
}

/**
 * `installedChromium`, or its headless shell if that is installed too. The shell draws no browser around a page,
 * which halves the cost of opening one, but it has no background sync.
 */
export function lightestChromium() {
  const options = installedChromium();
  const shell = !process.env.CHROME_PATH && findProgram(['chromium-headless-shell', 'chrome-headless-shell']);
  return shell ? { ...options, executablePath: shell } : options;
}
