import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { recordTypeApi } from '#contract/record-types';
import { faultReport, fromTemplate } from '#contract/records/templates';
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
  prefer,
  save,
  signIn,
  visit,
} from './support/screen';

const phone = { width: 360, height: 640 };

const expectAccessible = async (page: Page) =>
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

test.use({ viewport: phone, reducedMotion: 'reduce' });

const words = {
  en: {
    add: 'Add fault report',
    title: 'What is wrong',
    camera: 'Take a photo',
    photo: 'Photo 1',
    save: 'Save',
    finish: 'Mark as done',
    waiting: 'Waiting for my approval',
    approve: 'Approve',
    approved: 'Approved',
  },
  'zh-cn': {
    add: '新增故障报告',
    title: '故障现象',
    camera: '拍照',
    photo: '照片 1',
    save: '保存',
    finish: '标记完成',
    waiting: '待我审批',
    approve: '批准',
    approved: '已批准',
  },
};

for (const [language, say] of Object.entries(words)) {
  test(`a fault is reported with a photo while the server is away, and then approved, in ${language}`, async ({
    page: worker,
    otherBrowser: manager,
    server,
    link,
    admin,
  }) => {
    await asColleague(server, recordTypeApi.create, { body: fromTemplate(faultReport, []) });
    const perms = ['query', 'add', 'finish'].map((action) => `record:faults:${action}`);
    const kim = await server.addUser({ username: 'kim', perms });
    await Promise.all([signIn(worker, kim), signIn(manager, admin)]);
    for (const page of [worker, manager]) await prefer(page, { language });
    link.cut();
    await worker.reload();

    await button(worker, say.add).click();
    const form = drawer(worker, say.add);
    await field(form, say.title).fill('Burst main');
    const [camera] = await Promise.all([
      worker.waitForEvent('filechooser'),
      button(form, say.camera).click(),
    ]);
    await camera.setFiles({ name: 'main.png', mimeType: 'image/png', buffer: await worker.screenshot() });
    await expect(form.getByRole('img', { name: say.photo, exact: true })).toBeVisible();
    await expectAccessible(worker);
    await button(form, say.save).dblclick();
    await expect(form).toBeHidden();
    await visit(worker, '/records/faults');
    await worker.getByRole('link', { name: 'Burst main' }).click();
    await button(worker, say.finish).click();
    await expect(button(worker, say.finish)).toBeHidden();

    for (const page of [worker, manager]) await goOnline(page, link);
    const pile = manager.getByRole('group', { name: say.waiting });
    await expect(pile.getByRole('link')).toHaveText([/^Burst main.*F-1/]);
    await expectAccessible(manager);
    await pile.getByRole('link').click();
    await expect(manager.getByAltText(say.photo)).not.toHaveJSProperty('naturalWidth', 0);
    await button(manager, say.approve).click();
    await expect(worker.getByText(say.approved, { exact: true })).toBeVisible();
    await expectAccessible(worker);
  });
}

test('on a phone and offline, a report outlasts a reload, and is done, returned and printed', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  for (const body of [poles, repairs]) await asColleague(server, recordTypeApi.create, { body });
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
  await expectAccessible(page);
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
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  await expect(heading(page, 'Leaning pole')).toBeVisible();
  await expect(page.getByRole('button')).toHaveCount(0);
  const lastLine = await page.getByText('Take the tall ladder').boundingBox();
  expect(await page.evaluate(() => document.body.scrollHeight)).toBeGreaterThan(lastLine.y);
});
