import { randomBytes } from 'node:crypto';
import { expect } from '@playwright/test';
import { downloadFile, picturedReports } from '../support/attachments';
import { designType } from '../support/record-types';
import { sessionOf } from '../support/server-scene';
import { askedFor, fireSync } from './support/background-sync';
import { test } from './support/fixtures';
import { appliedChanges, expectStoredUser, expireAccessTokens, tokenRefresh } from './support/records';
import {
  button,
  drawer,
  edit,
  expectSync,
  field,
  goOffline,
  openTab,
  row,
  save,
  signIn,
} from './support/screen';

test('the worker sends the outbox with no page open, refreshing an expired token', async ({
  profile,
  server,
  link,
  admin,
}) => {
  await server.addUsers(2);
  const page = await profile.start();
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Ana' });
  await edit(page, 'User 00002', { Name: 'Bo' });
  await expect.poll(() => askedFor(page)).toHaveLength(1);
  const [tag = ''] = await askedFor(page);
  const blank = await page.context().newPage();
  await page.close();

  expireAccessTokens(server);
  link.mend();
  await fireSync(blank, link.url, tag);
  await expectStoredUser(server, 'user00002', { nickname: 'Bo' });
  expect(link.count(tokenRefresh)).toBe(1);

  // Local storage still has the pair that the worker spent. Using it now would end the session.
  expireAccessTokens(server);
  await openTab(blank, '/system/user');
  await expect(row(blank, 'user00001')).toContainText('Ana');
  await expect.poll(() => link.count(tokenRefresh)).toBe(2);
  expect(await appliedChanges(server)).toEqual(Array(2).fill('admin PUT /user/:id'));
});

test('the worker uploads a record’s file with no page open, and goes on after a cut', async ({
  profile,
  server,
  link,
  admin,
}) => {
  const office = await sessionOf(server);
  const type = await designType(office, picturedReports);
  const page = await profile.start();
  await signIn(page, admin, '/records/faults');
  await goOffline(page, link);
  await button(page, 'Add fault report').first().click();
  const form = drawer(page, 'Add fault report');
  await field(form, 'Title').fill('Pole 12');
  const buffer = randomBytes(100_000);
  await form
    .getByLabel('Add files')
    .setInputFiles({ name: 'permit.pdf', mimeType: 'application/pdf', buffer });
  await form.getByText('1 added.').waitFor();
  await save(form);
  await expect.poll(() => askedFor(page)).toHaveLength(1);
  const [tag = ''] = await askedFor(page);
  const blank = await page.context().newPage();
  await page.close();

  link.mend();
  const laterPiece = /^POST \/prod-api\/attachments\/.*offset=[1-9]/;
  const release = link.intercept(laterPiece, ({ drop }) => drop());
  await fireSync(blank, link.url, tag);
  await expect.poll(() => link.count(laterPiece)).toBeGreaterThan(0);
  release();
  const files = async () => (await office.must(type.api.page)).list[0].attachments;
  await expect.poll(async () => Object.values(await files())).toMatchObject([{ arrived: true }]);
  expect(await downloadFile(office, Object.keys(await files())[0])).toEqual(buffer);

  await openTab(blank, '/records/faults');
  await expectSync(blank, 'Synced');
});
