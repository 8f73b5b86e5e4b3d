import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { chatApi } from '#contract/chat';
import { transact } from '../../server/db/transaction';
import { insertMessage } from '../../server/modules/chat/store';
import { test } from './support/fixtures';
import { asColleague } from './support/records';
import {
  button,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  openTab,
  signIn,
  submitSignIn,
  visit,
} from './support/screen';

const member = (server, username) => server.addUser({ username, perms: ['sys:chat:join'] });
const log = (page) => page.getByRole('log', { name: 'Messages' });
const texts = (page) => log(page).locator('article p');
const message = (page, text) =>
  log(page)
    .getByRole('article')
    .filter({ has: page.getByText(text, { exact: true }) });
const menuLink = (page, name) =>
  page.getByRole('navigation', { name: 'Menu' }).getByRole('link', { name, exact: true });
const post = async (server, content) => (await asColleague(server, chatApi.send, { body: { content } })).id;

/** Opens the room, and waits until it hears what the server pushes. */
async function enter(page, account) {
  await signIn(page, account, '/chat');
  await expect(page.getByRole('region', { name: 'Online' })).toContainText('You');
}

async function write(page, text) {
  await field(page, 'Message').fill(text);
  await page.keyboard.press('Enter');
}

async function remove(page, text) {
  await message(page, text)
    .getByRole('button', { name: /^Delete/ })
    .click();
  await button(page.getByRole('alertdialog'), 'Delete').click();
}

/** "Note 1" and on, an hour apart, the last of them an hour ago. */
const fillRoom = (server, count) =>
  transact(server, async (tx) => {
    for (let number = 1; number <= count; number++) {
      const time = tx.now - (count + 1 - number) * 3_600_000;
      insertMessage(tx, {
        sender: { id: 'gone', nickname: 'Priya Nair' },
        content: `Note ${number}`,
        time,
      });
    }
  });

const scrollToTop = (page) => log(page).evaluate((box) => box.scrollTo({ top: -box.scrollHeight }));

test('two people talk, text stays text, and each deletes what they may', async ({
  page,
  otherBrowser: moderator,
  server,
  admin,
}) => {
  await enter(page, await member(server, 'kim'));
  await expect(heading(page, 'No messages yet')).toBeVisible();
  await enter(moderator, admin);
  await expect(page.getByRole('region', { name: 'Online' }).getByRole('listitem')).toHaveText([
    /Admin/,
    /kimYou/,
  ]);

  const odd = '<img src=x onerror=alert(1)> javascript:alert(1) (https://example.com/a?b=1&c=2)。';
  await write(page, odd);
  await expect(texts(moderator)).toHaveText([odd]);
  await expect(message(moderator, odd)).toContainText('kim');
  const link = log(moderator).getByRole('link');
  await expect(link).toHaveAttribute('href', 'https://example.com/a?b=1&c=2');
  await expect(link).toHaveAttribute('rel', 'noreferrer');

  await write(moderator, 'Noted');
  await expect(texts(page)).toHaveText([odd, 'Noted']);
  await write(page, 'Oops');
  await expect(message(page, 'Noted').getByRole('button')).toHaveCount(0);
  await expectSync(page, 'Synced');
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);

  await remove(page, 'Oops');
  // One Tab stop serves all of a moderator's delete buttons.
  await expect(texts(moderator).last()).toHaveText('This message was deleted.');
  await moderator.getByRole('textbox', { name: 'Message' }).press('Shift+Tab');
  for (const key of ['ArrowUp', 'Enter']) await moderator.keyboard.press(key);
  await moderator.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).press('Enter');
  await expect(log(moderator).getByRole('article').first()).toBeFocused();
  for (const reader of [page, moderator])
    await expect(texts(reader)).toHaveText([
      'A moderator deleted this message.',
      'Noted',
      'This message was deleted.',
    ]);
});

test('messages written offline wait, outlive a reload and a lost reply, and arrive once in order', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  await enter(page, await member(server, 'kim'));
  await otherBrowser.goto(`http://127.0.0.1:${server.app.server.address().port}/#/chat`);
  await submitSignIn(otherBrowser, admin);
  await write(otherBrowser, 'Wrong gate');
  await expect(texts(page)).toHaveText(['Wrong gate']);

  await goOffline(page, link);
  for (const text of ['One', 'Never mind', 'Two', 'Three']) await write(page, text);
  await remove(page, 'Never mind');
  await expectSync(page, 'Offline · 3 unsent');
  await page.reload();
  await expect(message(page, 'Two')).toContainText('Waiting to sync');
  await expect(heading(await openSyncPanel(page), 'Send “Two” to the chat room')).toBeVisible();
  await page.keyboard.press('Escape');
  await remove(otherBrowser, 'Wrong gate');
  await write(otherBrowser, 'Gate 4');
  // The pill still says Synced in the moment before a message is queued.
  const stored = server.db.selectFrom('chatMessages').select('content');
  await expect.poll(() => stored.execute()).toContainEqual({ content: 'Gate 4' });

  const first = link.catchNext(/^POST \/prod-api\/(chat|batch)/);
  await goOnline(page, link);
  await (await first).reachServer();
  (await first).drop();
  for (const reader of [page, otherBrowser])
    await expect(texts(reader)).toHaveText(['This message was deleted.', 'Gate 4', 'One', 'Two', 'Three']);
  await expectSync(page, 'Synced');
  await expect(log(page)).not.toContainText('Waiting');
});

test('the last 200 messages are on the device before the room was ever opened', async ({
  page,
  server,
  link,
}) => {
  await fillRoom(server, 230);
  await signIn(page, await member(server, 'kim'));
  await goOffline(page, link);
  await page.reload();
  await menuLink(page, 'Chat room, 99+ unread').click();

  await expect(texts(page)).toHaveCount(200);
  await expect(message(page, 'Note 230')).toBeInViewport();
  await expect(heading(log(page), 'Yesterday')).toBeAttached();
  await scrollToTop(page);
  await expect(log(page).getByText('Earlier messages need a connection.')).toBeInViewport();
  await goOnline(page, link);
  await expect(texts(page)).toHaveCount(230);
});

test('scrolling back keeps its place through earlier pages, new messages and a visit elsewhere', async ({
  page,
  server,
  link,
}) => {
  await fillRoom(server, 320);
  await enter(page, await member(server, 'kim'));
  const earlier = link.catchNext(/before=/);
  await scrollToTop(page);
  const held = await earlier;
  const place = async () => {
    const { y, height } = await message(page, 'Note 122').boundingBox();
    return y + height;
  };
  const before = await place();
  await held.pass();
  await expect(texts(page)).toHaveCount(250);
  await post(server, 'Fresh\nand\ntall');
  await expect(button(page, '1 new message')).toBeVisible();
  expect(Math.abs((await place()) - before)).toBeLessThan(2);

  await visit(page, '/dashboard');
  await post(server, 'Fresher');
  await menuLink(page, 'Chat room, 2 unread').click();
  await expect(button(page, '2 new messages')).toBeVisible();
  expect(Math.abs((await place()) - before)).toBeLessThan(2);

  await expect.poll(() => scrollToTop(page).then(() => texts(page).count())).toBe(322);
  await expect(log(page)).toContainText('This is the start of the room.');
  await button(page, '2 new messages').click();
  await expect(message(page, 'Fresher')).toBeInViewport();
  await expect(menuLink(page, 'Chat room')).toBeVisible();
});

test('the badge counts what others wrote and left standing, and reading clears it in every tab', async ({
  page,
  context,
  server,
  link,
}) => {
  await post(server, 'Seen');
  await enter(page, await member(server, 'kim'));
  await visit(page, '/dashboard');
  await expect(log(page)).toBeHidden();
  const asked = link.count(/chat\/messages/);
  const id = await post(server, 'Mistake');
  await post(server, 'News');
  await expect(menuLink(page, 'Chat room, 2 unread')).toBeVisible();
  await asColleague(server, chatApi.remove, { params: { id } });
  await expect(menuLink(page, 'Chat room, 1 unread')).toBeVisible();
  expect(link.count(/chat\/messages/), 'at most the check that follows connecting').toBeLessThanOrEqual(
    asked + 1,
  );

  const second = await openTab(await context.newPage(), '/chat');
  await expect(log(second).getByRole('listitem').last()).toHaveText(/^New.*News$/);
  await expect(menuLink(page, 'Chat room')).toBeVisible();
});

test('the Enter that ends an input method’s word sends nothing, and too long a text stays in the box', async ({
  page,
  context,
  server,
}) => {
  await enter(page, await member(server, 'kim'));
  const box = field(page, 'Message');
  const cdp = await context.newCDPSession(page);
  await box.focus();
  await cdp.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
  await cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  await cdp.send('Input.insertText', { text: '你好' });
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('there');
  await expect(box).toHaveValue('你好\nthere');
  await page.keyboard.press('Enter');
  await expect(box).toHaveValue('');

  await expect(texts(page)).toHaveCount(1);
  await write(page, 'x'.repeat(4001));
  await expect(box).toHaveAccessibleDescription('Use at most 4000 characters · 4,001 of 4,000 characters');
  await expect(box).toHaveValue('x'.repeat(4001));
  await expect(texts(page)).toHaveText(['你好\nthere']);
});

test('losing the right takes the room off the device, but not a waiting message', async ({
  page,
  server,
  link,
}) => {
  const kim = await member(server, 'kim');
  await post(server, 'Members only');
  await enter(page, kim);
  await goOffline(page, link);
  const report = 'The pump at the north gate leaks again, and the spare seal is the wrong size.';
  await write(page, report);
  await server.setPerms(kim.roleId, []);
  await goOnline(page, link);

  await expectSync(page, '1 needs you');
  await expect(menuLink(page, /Chat room/)).toBeHidden();
  await expect(page.getByText('Members only')).toHaveCount(0);
  const panel = await openSyncPanel(page);
  await expect(panel).toContainText(report);
  await expect(panel).not.toContainText('Latest chat messages');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('the menu button shows what is unread, Enter starts a line, and nothing scrolls sideways', async ({
    page,
    server,
  }) => {
    await post(server, `https://example.com/${'long'.repeat(60)}`);
    await signIn(page, await member(server, 'kim'));
    await button(page, 'Open the menu, 1 unread').tap();
    await menuLink(page, 'Chat room, 1 unread').tap();

    await write(page, 'On my way');
    await expect(field(page, 'Message')).toHaveValue('On my way\n');
    await button(page, 'Send').tap();
    await expect(message(page, 'On my way')).toBeInViewport();
    expect(await log(page).evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(360);

    await expectSync(page, 'Synced');
    await message(page, 'On my way').tap();
    await remove(page, 'On my way');
    await expect(texts(page).last()).toHaveText('This message was deleted.');
    await button(page, '1 online').tap();
    await expect(page.getByRole('dialog', { name: 'Online' })).toContainText('kim');
  });
});
