import { expect, type Page } from '@playwright/test';
import { TOTP } from 'otpauth';
import { roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { sessionOf } from '../support/server-scene';
import { startProvider } from '../support/stand-ins/openid-provider';
import { test as base } from './support/fixtures';
import { button, expectSync, field, goOffline, heading, signOut } from './support/screen';
import { choosePin, expectLocked, personButton, shareDevice, switchUser, unlock } from './support/shared';

const test = base.extend({
  /** Acme ID, which knows Ana and Bo. Both have an account without a password, and may list users. */
  async acme({ server, link }, use) {
    const people = Object.fromEntries(
      ['Ana', 'Bo'].map((name) => [name, { email: `${name}@example.com`, email_verified: true }]),
    );
    const provider = await startProvider(link.url, people);
    await server.restart({ singleSignOn: provider.settings });
    const office = await sessionOf(server);
    const { roleId } = await server.addUser({ username: 'clerk', perms: ['sys:user:query'] });
    for (const [name, { email }] of Object.entries(people))
      await office.must(userApi.create, {
        body: { username: name, nickname: name, email, roleIds: [roleId] },
      });
    await use({ provider, office, roleId });
    provider.close();
  },
});

async function atProvider(page: Page, name: string) {
  await field(page, 'Account').fill(name);
  await button(page, 'Go on').click();
}

async function signInAs(page: Page, name: string) {
  await button(page, 'Sign in with Acme ID').click();
  await atProvider(page, name);
}

test('a deep link survives the provider, and so does the session when the provider is down', async ({
  page,
  link,
  acme: { provider },
}) => {
  const path = `/#/system/user?keywords=${encodeURIComponent('研发&测试')}`;
  await page.goto('/signed-in.html?code=for-another-tab');
  await expect(page.getByRole('alert')).toHaveText(/began in another tab/);
  await button(page, 'Back to sign-in').click();

  await page.goto(path);
  await signInAs(page, 'A stranger');
  await expect(page.getByRole('alert')).toHaveText(/no verified email/);
  await button(page, 'Back to sign-in').click();

  await signInAs(page, 'Ana');
  await expectSync(page, 'Synced');
  await expect(page).toHaveURL(link.url + path);

  provider.close();
  await goOffline(page, link);
  await page.reload();
  await expect(heading(page, 'Users')).toBeVisible();
});

test('someone without a password sets up required two-factor sign-in, and is then asked for it', async ({
  page,
  acme: { provider, office, roleId },
}) => {
  await office.must(roleApi.update, { params: { id: roleId }, body: { requiresTwoFactor: true } });
  await page.goto('/');
  await signInAs(page, 'Ana');
  const [popup] = await Promise.all([
    page.waitForEvent('popup'),
    button(page, 'Confirm with Acme ID').click(),
  ]);
  await Promise.all([popup.waitForEvent('close'), atProvider(popup, 'Ana')]);
  await page.getByText('Acme ID has confirmed').waitFor();
  await button(page, 'Continue').click();
  const secret = (await page.getByText(/^(\w{4} ){7}\w{4}$/).textContent()).replaceAll(' ', '');
  await field(page, 'Code').fill(new TOTP({ secret }).generate());
  await button(page, 'Turn on').click();
  const recoveryCode = await page.getByRole('listitem').first().textContent();
  await button(page, 'I have saved them').click();
  await expectSync(page, 'Synced');
  await signOut(page);

  provider.fault.handler = (request) => request.socket.destroy();
  await button(page, 'Sign in with Acme ID').click();
  await expect(page.getByRole('alert')).toHaveText('Acme ID cannot be reached. Try again later');
  provider.fault.handler = undefined;
  await signInAs(page, 'Ana');
  await field(page, 'Two-factor code').fill(recoveryCode);
  await button(page, 'Sign in').click();
  await expectSync(page, 'Synced');
});

test('on a shared device each person signs in for themselves, also for a forgotten PIN', async ({
  page,
  admin,
  acme: _acme,
}) => {
  await shareDevice(page, admin);
  await page.goto('about:blank');
  await page.goto('/#/system/user');
  for (const [name, pin, landing] of [
    ['Ana', '583920', '/#/system/user'],
    ['Bo', '904471', '/#/dashboard'],
  ]) {
    await button(page, 'Sign in without a PIN').click();
    await signInAs(page, name);
    await choosePin(page, pin);
    await expect(page).toHaveURL(landing);
    await switchUser(page);
  }

  await personButton(page, 'Ana').click();
  await button(page, 'Forgot or change PIN').click();
  await signInAs(page, 'Ana');
  await choosePin(page, '271904');
  await switchUser(page);
  await page.reload();
  await expectLocked(page);
  await unlock(page, 'Ana', '271904');
});
