import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { expectSync, field, openTab, signIn, submitSignIn } from './support/screen';

test.use({ hasWorker: false });

const kimOn = (server) => server.addUser({ username: 'kim', perms: ['sys:chat:join'] });

async function expectOnline(page, names) {
  const panel = page.getByRole('region', { name: 'Online' });
  await expect(panel.getByRole('listitem')).toContainText(names, { timeout: 40_000 });
  await expect(panel.getByRole('heading')).toHaveText(`${names.length} online`, { timeout: 40_000 });
}

/** Every online count that the server sends to this page. */
function countsHeardBy(page) {
  const counts = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const [, count] = /online-count\n.*\n\n(\d+)/s.exec(payload) ?? [];
      if (count) counts.push(Number(count));
    }),
  );
  return counts;
}

/** A way to the server that can fall silent, as a link does when a phone loses its signal: nothing is closed. */
async function fadingLink(url) {
  const sockets = [];
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(url).port), '127.0.0.1');
    for (const end of [near, far]) sockets.push(end.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    fade() {
      proxy.close();
      for (const socket of sockets) socket.unpipe().pause();
    },
    close: () => sockets.forEach((socket) => socket.destroy()),
  };
}

test('a user with several tabs counts once, until the last has closed', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  const counts = countsHeardBy(page);
  await signIn(page, admin, '/chat');
  await expectOnline(page, ['Admin']);
  await signIn(otherBrowser, await kimOn(server), '/chat');
  const second = await openTab(await otherBrowser.context().newPage(), '/chat');
  for (const tab of [page, otherBrowser, second]) await expectOnline(tab, ['Admin', 'kim']);

  await otherBrowser.close();
  await expect.poll(link.openSockets).toBe(2);
  await page.reload();
  await expectOnline(page, ['Admin', 'kim']);
  await second.close();
  await expectOnline(page, ['Admin']);
  expect(Math.max(...counts)).toBe(2);
});

test('a connection that dies without closing stops counting, and its own tab notices', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  const fading = await fadingLink(link.url);
  await signIn(page, admin, '/chat');
  await otherBrowser.goto(`${fading.url}/#/chat`);
  await submitSignIn(otherBrowser, await kimOn(server));
  await expectSync(otherBrowser, 'Synced');
  for (const tab of [page, otherBrowser]) await expectOnline(tab, ['Admin', 'kim']);

  fading.fade();
  await expectOnline(page, ['Admin']);
  await expect(otherBrowser.getByRole('region', { name: 'Online' })).toContainText('Not connected');
  fading.close();
});

/** Runs in the page. After the event "sleep" it is hidden, and its timers fire only on each full minute from then. */
function throttleWhenAsleep() {
  const [setTimeout, setInterval] = [window.setTimeout, window.setInterval];
  const due = new Map();
  let isAsleep = false;
  const throttled = (schedule) => (callback, ms) => {
    const id = schedule(() => (isAsleep ? due.set(id, callback) : callback()), ms);
    return id;
  };
  const cancel = (clear) => (id) => {
    due.delete(id);
    clear(id);
  };
  Object.assign(window, {
    setTimeout: throttled(setTimeout),
    setInterval: throttled(setInterval),
    clearTimeout: cancel(window.clearTimeout),
    clearInterval: cancel(window.clearInterval),
  });
  addEventListener('sleep', () => {
    isAsleep = true;
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
    setInterval(() => {
      for (const [id, callback] of due) if (due.delete(id)) callback();
      console.log('timers ran');
    }, 60_000);
  });
}

test('a hidden tab whose timers run once a minute stays connected, and the count holds still', async ({
  page,
  otherBrowser: hidden,
  server,
  link,
  admin,
}) => {
  test.slow();
  const counts = countsHeardBy(page);
  await hidden.addInitScript(throttleWhenAsleep);
  await signIn(page, admin, '/chat');
  await signIn(hidden, await kimOn(server), '/chat');
  for (const tab of [page, hidden]) await expectOnline(tab, ['Admin', 'kim']);

  const woken = hidden.waitForEvent('console', {
    predicate: (line) => line.text() === 'timers ran',
    timeout: 90_000,
  });
  await hidden.evaluate(() => void dispatchEvent(new Event('sleep')));
  await woken;
  await field(page, 'Message').fill('Still there?');
  await page.keyboard.press('Enter');

  await expect(hidden.getByRole('link', { name: 'Chat room, 1 unread' })).toBeVisible();
  expect(counts.slice(counts.indexOf(2))).not.toContain(1);
  expect([link.count(/^SOCKET/), link.openSockets()]).toEqual([2, 2]);
});
