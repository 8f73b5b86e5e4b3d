import { expect } from '@playwright/test';
import { TOTP } from 'otpauth';
import { expectImageStored, heldIn } from './support/device';
import { test } from './support/fixtures';
import { expectStoredUser, storedUser, userEditor } from './support/records';
import {
  button,
  chooseFor,
  drawer,
  edit,
  expectSync,
  field,
  fill,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  row,
  save,
  signIn,
  signOut,
  submitSignIn,
  toast,
  visit,
} from './support/screen';

const expectPicture = (scope) => expect(scope.locator('img')).toHaveJSProperty('naturalWidth', 256);

test('a photo is scaled down, and shows in the header, the list and the chat, offline too', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  const ana = await server.addUser({ username: 'ana', perms: ['sys:chat:join'] });
  await signIn(page, ana, '/profile');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Add photo').click();
  await (await chooser).setFiles({ name: 'me.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await expectPicture(button(page, 'Account'));
  await visit(page, '/chat');
  await page.getByRole('textbox').fill('Hello');
  await page.keyboard.press('Enter');
  await expectSync(page, 'Synced');

  await signIn(otherBrowser, admin);
  await expectImageStored(otherBrowser);
  await otherBrowser.evaluate(() => navigator.serviceWorker.ready);
  await goOffline(otherBrowser, link);
  await otherBrowser.reload();
  await visit(otherBrowser, '/system/user');
  await expectPicture(row(otherBrowser, 'ana'));
  await visit(otherBrowser, '/chat');
  await expectPicture(otherBrowser.getByRole('log'));
});

test('a name is edited offline on a page never opened, where the rest waits for a connection', async ({
  page,
  server,
  link,
}) => {
  await signIn(page, await server.addUser({ username: 'ana' }));
  await page.evaluate(() => navigator.serviceWorker.ready);
  await goOffline(page, link);
  await page.reload();
  await visit(page, '/profile');
  for (const name of ['Add photo', 'Change password', 'Turn on', 'Add email', 'Add mobile']) {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAttribute('title', 'Needs a connection');
  }
  await button(page, 'Edit profile').click();
  await fill(drawer(page, 'Edit profile'), { Name: 'Ana Silva' });
  await save(drawer(page, 'Edit profile'));
  await expect(button(page, 'Account')).toHaveText('AS');
  await expect(await openSyncPanel(page)).toContainText('Name: ana → Ana Silva');
  await page.keyboard.press('Escape');

  await goOnline(page, link);
  await expectStoredUser(server, 'ana', { nickname: 'Ana Silva' });
  await visit(page, '/dashboard');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/, Ana Silva$/);
});

test('a device whose session was ended wipes its reads at its next contact, and keeps its outbox', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  const ana = await server.addUser({ username: 'ana', perms: userEditor });
  await signIn(page, ana, '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Renamed' });
  const stores = ['reads', 'rows', 'outbox'];
  expect(await heldIn(page, stores)).not.toContain(0);

  // The administrator's browser goes straight to the server, past the link that is cut.
  await otherBrowser.goto(`${server.app.listeningOrigin}/#/system/session`);
  await submitSignIn(otherBrowser, admin);
  await otherBrowser.getByRole('button', { name: /^End session of ana/ }).click();
  await button(otherBrowser.getByRole('alertdialog'), 'End session').click();
  await expect(row(otherBrowser, 'ana')).toHaveCount(0);

  await goOnline(page, link);
  await expect(heading(page, 'Sign in')).toBeVisible();
  await expect.poll(() => heldIn(page, stores)).toEqual([0, 0, 1]);
  expect(await storedUser(server, 'user00001')).toMatchObject({ nickname: 'User 00001' });

  await submitSignIn(page, ana);
  await expectStoredUser(server, 'user00001', { nickname: 'Renamed' });
});

test('another of my devices shows up by itself, and is signed out at once', async ({
  page,
  otherBrowser,
  admin,
}) => {
  await signIn(page, admin, '/profile');
  const devices = page.getByRole('region', { name: 'My devices' });
  await expect(devices.getByRole('heading', { level: 3 })).toHaveCount(1);
  await signIn(otherBrowser, admin);
  await devices.getByRole('button', { name: /^Sign out/ }).click();
  await button(page.getByRole('alertdialog'), 'Sign out').click();

  await expect(heading(otherBrowser, 'Sign in')).toBeVisible();
  await expect(devices.getByRole('heading', { level: 3 })).toHaveCount(1);
});

test('two-factor sign-in is turned on, passed by either kind of code, and cleared by an administrator', async ({
  page,
  server,
  admin,
}) => {
  const ana = await server.addUser({ username: 'ana' });
  await signIn(page, ana, '/profile');
  await button(page, 'Turn on').click();
  await field(page, 'Current password').fill(ana.password);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('img', { name: /^QR code/ })).not.toHaveJSProperty('naturalWidth', 0);
  const secret = await page.getByText(/^([A-Z2-7]{4} ?){8}$/).textContent();
  const totp = new TOTP({ secret: secret.replaceAll(' ', '') });
  await field(page, 'Code').fill(totp.generate());
  await page.keyboard.press('Enter');
  const listed = drawer(page, 'Recovery codes').getByRole('listitem');
  await expect(listed).toHaveCount(10);
  const recoveryCode = await listed.first().textContent();
  await button(page, 'I have saved them').click();

  for (const otp of [totp.generate({ timestamp: Date.now() + 30_000 }), recoveryCode]) {
    await signOut(page);
    await submitSignIn(page, ana);
    await expect(field(page, 'Two-factor code')).toBeFocused();
    await page.keyboard.type(`${otp}\n`);
    await expectSync(page, 'Synced');
  }
  await visit(page, '/profile');
  await expect(page.getByText('9 recovery codes left.')).toBeVisible();

  await signOut(page);
  await submitSignIn(page, admin);
  await expectSync(page, 'Synced');
  await visit(page, '/system/user');
  await chooseFor(page, 'ana', 'Turn off two-factor sign-in');
  await button(page.getByRole('alertdialog'), 'Turn off').click();
  await expectStoredUser(server, 'ana', { twoFactor: 0 });
});

test('an email is bound by code, and then recovers a forgotten password', async ({ page, server }) => {
  async function enterSentCode(count) {
    await expect(page.getByRole('button', { name: /^Again in \d+ s/ })).toBeDisabled();
    await expect.poll(() => server.sent).toHaveLength(count);
    await field(page, 'Code').fill(server.sent.at(-1).code);
  }
  const ana = await server.addUser({ username: 'ana' });
  await signIn(page, ana, '/profile');
  await button(page, 'Add email').click();
  await field(page, 'Email').fill('ana@example.com');
  await page.keyboard.press('Enter');
  await enterSentCode(1);
  await page.getByLabel(/^Current password/).fill(ana.password);
  await save(drawer(page, 'Add email'));
  await expect(page.getByText('ana@example.com')).toBeVisible();

  await signOut(page);
  await field(page, 'Username').fill('ana');
  await button(page, 'Forgot your password?').click();
  await button(page, 'Send code').click();
  await enterSentCode(2);
  const password = 'harbour lantern maple';
  await field(page, 'New password').fill(password);
  await button(page, 'Set password').click();
  await expect(toast(page, 'Your password is set. Sign in with it.')).toBeVisible();
  await submitSignIn(page, { username: 'ana', password });
  await expectSync(page, 'Synced');
});
