import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { imageApi } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { dist, test } from '../e2e/support/fixtures';
import { asColleague, storedUser } from '../e2e/support/records';
import { browsers } from './browsers';
import { withSession } from './webdriver';

const pill = '[aria-label^="Sync: "]';
const names = 'tbody [data-lead] > div';

// No proxy stands before the server, so a stopped one refuses the connection.
test.use({ baseURL: '' });

async function publishMap(server) {
  const file = new File([readFileSync(`${dist}/web/icon-192.png`)], 'map.png');
  const { url } = await asColleague(server, imageApi.upload, { file });
  const body = { title: 'Site map', content: `<p>North is up.</p><img src="${url}" alt="The map">`, type: 1 };
  const { id } = await asColleague(server, noticeApi.create, { body });
  await asColleague(server, noticeApi.publish, { params: { id } });
}

const buttonNamed = (name) => `//button[normalize-space()="${name}"]`;
const pinField = '[aria-label=PIN]';

async function signIn(page, { username, password }) {
  await page.fill('[autocomplete=username]', username);
  await page.fill('[autocomplete=current-password]', password);
  await page.click('[type=submit]');
}

async function choosePin(page, pin) {
  for (const title of ['Choose a PIN', 'Enter it once more']) {
    await page.expectAll('h1').toEqual([title]);
    await page.fill(pinField, pin);
    await page.click('[type=submit]');
  }
  await page.expectAll(pill).toEqual(['Synced']);
}

async function switchUser(page) {
  await page.click('header [aria-label$="witch user"]');
  await page.expectAll('h1').toEqual(['Who is working?']);
}

async function unlock(page, name, pin) {
  await page.click(`//li/button[contains(., "${name}")]`);
  await page.fill(pinField, pin);
  await page.expectAll(pill).toEqual(['Offline']);
}

for (const [name, browser] of Object.entries(browsers)) {
  test(`in ${name} the console starts, searches, edits and shows an image without its server, syncs, and changes shift`, async ({
    server,
    admin,
  }) => {
    await server.addUsers(30);
    await publishMap(server);

    const bo = await server.addUser({ username: 'bo' });
    const url = await server.listen();

    await withSession(browser, async (page) => {
      await page.open(`${url}/#/system/user`);
      await signIn(page, admin);
      await page.expectAll(pill).toEqual(['Synced']);

      await server.stop();
      await page.reload();
      await page.expectAll(pill).toEqual(['Offline']);
      await page.fill('main [type=search]', 'user 00027');
      await page.expectAll(names).toEqual([expect.stringContaining('User 00027')]);

      await page.click('[aria-label="Edit User 00027"]');
      await page.expectAll('[role=dialog] [name=nickname]', 'value').toEqual(['User 00027']);
      await page.fill('[role=dialog] [name=nickname]', 'User 00027, retired');
      await page.click('[role=dialog] [type=submit]');
      await page.expectAll(names).toEqual([expect.stringContaining('User 00027, retired')]);
      await page.expectAll(pill).toEqual(['Offline · 1 unsent']);
      await page.expectAll('[role=dialog]').toEqual([]);

      await page.open(`${url}/#/my-notice`);
      await page.click('//main//button[normalize-space()="Site map"]');
      await page.expectAll('[role=dialog] img[alt="The map"]', 'naturalWidth').toEqual([192]);

      await server.listen();
      await page.expectAll(pill).toEqual(['Synced']);
      expect(await storedUser(server, 'user00027')).toMatchObject({ nickname: 'User 00027, retired' });

      await page.open(`${url}/#/system/device`);
      await page.click(buttonNamed('This device'));
      await page.fill('[role=dialog] input:not([hidden])', 'Tablet 7');
      await page.click('[role=dialog] [type=submit]');
      await choosePin(page, '583920');
      await switchUser(page);
      await page.click(buttonNamed('Sign in with a password'));
      await signIn(page, bo);
      await choosePin(page, '904471');

      await server.stop();
      await switchUser(page);
      await unlock(page, 'Admin', '583920');
      await page.open(`${url}/#/system/user?keywords=00027`);
      await page.click('[aria-label="Edit User 00027, retired"]');
      await page.expectAll('[role=dialog] [name=nickname]', 'value').toEqual(['User 00027, retired']);
      await page.fill('[role=dialog] [name=nickname]', 'User 00027, back');
      await page.click('[role=dialog] [type=submit]');
      await page.expectAll('[role=dialog]').toEqual([]);
      await switchUser(page);
      await unlock(page, 'bo', '904471');

      await server.listen();
      await page.expectAll(pill).toEqual(['Synced']);
      expect(await storedUser(server, 'user00027')).toMatchObject({ nickname: 'User 00027, back' });
    });
  });
}
