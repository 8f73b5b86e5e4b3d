import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { recordTypeApi } from '#contract/record-types';
import { poles, repairs, workerPerms } from '../support/field-work';
import { test } from './support/fixtures';
import { asColleague } from './support/records';
import {
  button,
  drawer,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  save,
  signIn,
  visit,
} from './support/screen';

test('on a phone and offline, a report outlasts a reload, and is done, returned and printed', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  for (const body of [poles, repairs]) await asColleague(server, recordTypeApi.create, { body });
  const expectAccessible = async () =>
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await page.setViewportSize({ width: 360, height: 640 });
  await signIn(page, await server.addUser({ username: 'kim', perms: workerPerms }), '/records/repairs');
  await goOffline(page, link);

  await button(page, 'Add repair').click();
  const form = drawer(page, 'Add repair');
  await field(form, 'Title').fill('Leaning pole');
  await expect(form).toContainText('A draft is kept on this device.');
  page.on('dialog', (leaving) => void leaving.accept());
  await page.reload();
  await expect(field(form, 'Title')).toHaveValue('Leaning pole');
  await field(form, 'Work done').fill('Propped');
  await expectAccessible();
  await save(form);

  await page
    .getByRole('listitem')
    .filter({ hasText: 'Leaning pole' })
    .click({ position: { x: 4, y: 4 } });
  await button(page, 'Mark as done').click();
  await expectSync(page, '2 unsent');
  await goOnline(page, link);
  await expectSync(page, 'Synced');

  await signIn(otherBrowser, admin);
  await visit(otherBrowser, new URL(page.url()).hash.slice(1));
  await button(otherBrowser, 'Return').click();
  await field(otherBrowser, 'Reason').fill('Still leaning');
  await button(drawer(otherBrowser, 'Return: Leaning pole'), 'Return').click();
  await expect(page.getByRole('note')).toContainText('Still leaning');
  await field(otherBrowser, 'Add a comment').fill('Take the tall ladder');
  await button(otherBrowser, 'Comment').click();
  await expect(page.getByRole('group', { name: 'Timeline' })).toContainText('Take the tall ladder');
  await expectAccessible();

  await page.emulateMedia({ media: 'print' });
  await expect(heading(page, 'Leaning pole')).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  const lastLine = await page.getByText('Take the tall ladder').boundingBox();
  expect(await page.evaluate(() => document.body.scrollHeight)).toBeGreaterThan(lastLine.y);
});
