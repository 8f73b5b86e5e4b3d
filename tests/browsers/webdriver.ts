import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '../../scripts/free-port.js';
import type { Browser } from './browsers';

// Playwright drives only its own builds of WebKit and Firefox. Those of a distribution speak W3C WebDriver.

export type Session = Awaited<ReturnType<typeof sessionAt>>;

const patiently = { timeout: 60_000, intervals: [100, 250] };

async function send(method: string, url: string, body?: object) {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

async function sessionAt(driver: string, capabilities: object) {
  const { sessionId } = await send('POST', `${driver}/session`, {
    capabilities: { alwaysMatch: capabilities },
  });
  const url = `${driver}/session/${sessionId}`;
  const post = (path: string, body = {}) => send('POST', url + path, body);
  const run = (script: string, ...args: unknown[]) => post('/execute/sync', { script, args });

  /** Tries until the element is there and takes the action. */
  const onElement = (selector: string, act: (path: string, element: object) => Promise<unknown>) =>
    expect(async () => {
      const using = selector.startsWith('//') ? 'xpath' : 'css selector';
      const element = await post('/element', { using, value: selector });
      await act(`/element/${Object.values<string>(element)[0]}`, element);
    }, selector).toPass(patiently);

  await post('/window/rect', { width: 1280, height: 900 });
  return {
    open: (address: string) => post('/url', { url: address }),
    /** A selector is CSS, or XPath if it starts with two slashes. */
    click: (selector: string) => onElement(selector, (path) => post(`${path}/click`)),
    /** Types over what the field holds. */
    fill: (selector: string, text: string) =>
      onElement(selector, async (path, field) => {
        await run('arguments[0].focus(); arguments[0].select()', field);
        await post(`${path}/value`, { text });
      }),
    /** Waits on one property of all the elements that match a CSS selector. */
    expectAll: (selector: string, property = 'textContent') =>
      expect.poll(
        () =>
          run(
            'return [...document.querySelectorAll(arguments[0])].map((one) => one[arguments[1]])',
            selector,
            property,
          ),
        { ...patiently, message: `${property} of ${selector}` },
      ),
    /** By script, since Firefox's own command goes past the service worker. */
    async reload() {
      await run('window.isOld = true; setTimeout(() => location.reload())');
      await expect(async () => expect(await run('return !window.isOld')).toBe(true)).toPass(patiently);
    },
    text: (): Promise<string> => run('return document.body.innerText'),
    end: () => send('DELETE', url),
  };
}

/** Runs `drive` in a browser that has never been anywhere, and leaves no process or file behind. */
export async function withSession(browser: Browser, drive: (session: Session) => Promise<void>) {
  const port = await freePort();
  const [program, ...args] = browser.command(port);
  const home = mkdtempSync(join(tmpdir(), 'outpost-browser-'));
  const driver = spawn(program, args, {
    // A group of its own, which the browser and the display join.
    detached: true,
    stdio: 'ignore',
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'en_US.UTF-8', ...browser.env },
  });
  const exited = once(driver, 'exit');
  try {
    const url = `http://127.0.0.1:${port}`;
    await expect(() => send('GET', `${url}/status`), `${program} listens`).toPass(patiently);
    const session = await sessionAt(url, browser.capabilities());
    try {
      await drive(session);
    } catch (error) {
      console.error(`The page reads:\n${await session.text()}`);
      throw error;
    } finally {
      await session.end();
    }
  } finally {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid, 'SIGTERM');
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}
