import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { imageApi } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { userApi } from '#contract/users';
import { test } from './support/fixtures';
import { asColleague } from './support/records';
import { button, chooseFor, drawer, field, save, signIn } from './support/screen';

test.use({ hasWorker: false });

/** With each image as `[its description]`. */
async function storedText(server) {
  const { content } = await server.db.selectFrom('notices').select('content').executeTakeFirstOrThrow();
  return content.replaceAll(/<img src="[^"]+"(?: alt="([^"]*)")?>/g, '[$1]');
}

async function startNotice(page, account) {
  await signIn(page, account, '/system/notice');
  await button(page, 'Add notice').first().click();
  const form = drawer(page, 'Add notice');
  await field(form, 'Title').fill('Rota');
  await field(form, 'Text').click();
  return form;
}

async function picture(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(200, 80);
    canvas.getContext('2d').fillRect(0, 0, 100, 80);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  return { name: 'gate.png', mimeType: 'image/png', buffer: Buffer.from(bytes) };
}

const addImages = (form, files) => form.locator('input[type=file]').setInputFiles(files);
const images = (scope) => scope.locator('img[src^="blob:"]');

/** Resolves with the next upload's route, held until the test lets it go. */
const heldUpload = (context) => new Promise((hold) => void context.route(/\/files$/, hold, { times: 1 }));

const paste = (form, type, data) =>
  field(form, 'Text').evaluate(
    (text, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData(pasted.type, pasted.data);
      text.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    { type, data },
  );

test('typing never replaces an image, and its description needs no Apply', async ({
  page,
  server,
  admin,
}) => {
  const form = await startNotice(page, admin);
  const tokenless = [];
  page.on('response', (response) => response.status() === 401 && tokenless.push(response.url()));
  await page.keyboard.type('before');
  await addImages(form, [await picture(page), await picture(page)]);
  await expect(images(form)).toHaveCount(2);
  await page.keyboard.type('after');

  await images(form).first().click();
  await expect(field(form, 'Description of the image')).toBeVisible();
  await page.keyboard.type('between');
  await images(form).last().click();
  await field(form, 'Description of the image').pressSequentially('The gate');
  await save(form);
  expect(await storedText(server)).toBe('<p>before</p>[]<p>between</p>[The gate]<p>after</p>');
  await button(page, 'Edit Rota').click();
  await expect(images(drawer(page, 'Edit notice'))).toHaveCount(2);
  expect(tokenless).toEqual([]);
});

test('saving waits for an upload, and is called off if that fails', async ({
  page,
  context,
  server,
  admin,
}) => {
  const form = await startNotice(page, admin);
  await page.keyboard.type('before');
  const lost = heldUpload(context);
  await addImages(form, await picture(page));
  await button(form, 'Save').click();
  await expect(form.getByText('Saving as soon as the image is uploaded')).toBeVisible();
  await (await lost).fulfill({ status: 413, json: { code: 'A0400', msg: 'Too large', data: null } });
  await expect(form.getByRole('alert')).toContainText('Not saved');
  expect(await asColleague(server, noticeApi.page, {})).toMatchObject({ total: 0 });

  const slow = heldUpload(context);
  await addImages(form, await picture(page));
  await page.keyboard.type('meanwhile');
  await button(form, 'Save').click();
  await (await slow).continue();
  await expect(form).toBeHidden();
  expect(await storedText(server)).toBe('<p>before</p>[]<p>meanwhile</p>');
});

test('the link form closes on Escape, and what it holds is saved or refused', async ({
  page,
  server,
  admin,
}) => {
  const form = await startNotice(page, admin);
  const address = field(form, 'Address of the link');
  await button(form, 'Link').click();
  await address.press('Escape');
  await expect(address).toBeHidden();
  await expect(field(form, 'Text')).toBeFocused();

  await button(form, 'Link').click();
  await address.fill('hr@example.com');
  await address.press('Enter');
  await page.keyboard.press('Enter');
  await button(form, 'Link').click();
  await address.fill('the rota');
  await button(form, 'Save').click();
  await expect(address).toHaveAttribute('aria-invalid', 'true');
  await address.fill('example.com:8443/x');
  await save(form);
  expect(await storedText(server)).toBe(
    '<p><a href="mailto:hr@example.com">hr@example.com</a></p>' +
      '<p><a href="https://example.com:8443/x">example.com:8443/x</a></p>',
  );
});

test('a pasted table can be edited, scrolls by itself on a phone, and can be removed', async ({
  page,
  server,
  admin,
}) => {
  const form = await startNotice(page, admin);
  const days = ['Name', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
  await paste(
    form,
    'text/html',
    `<p>10 m<sup>2</sup> of H<sub>2</sub>O</p><table><tr>${days.map((day) => `<th>${day}</th>`).join('')}</tr>
    <tr><td>Li</td><td>1</td><td colspan="5">12</td></tr><tr><td>Wang</td><td></td><td colspan="5">3</td></tr></table>`,
  );
  await form.getByRole('cell', { name: 'Wang' }).click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('7');
  await page.keyboard.press('Alt+F10');
  await expect(button(form, 'Add row')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(form.getByRole('row')).toHaveCount(4);
  await save(form);

  await button(page, 'Rota').click();
  const notice = drawer(page, 'Rota');
  await page.setViewportSize({ width: 360, height: 700 });
  await expect(notice.getByRole('columnheader')).toHaveText(days);
  await expect(notice.getByRole('row').nth(2).getByRole('cell')).toHaveText(['Wang', '7', '3']);
  await notice.getByRole('columnheader', { name: 'Sat' }).scrollIntoViewIfNeeded();
  await expect(notice.getByRole('columnheader', { name: 'Name' })).not.toBeInViewport();
  await expect(notice.locator('sup')).toBeInViewport();
  await button(notice, 'Close').click();
  await page.setViewportSize({ width: 1280, height: 720 });

  await button(page, 'Edit Rota').click();
  const again = drawer(page, 'Edit notice');
  await again.getByRole('cell', { name: 'Li' }).click();
  await button(again, 'Remove table').click();
  await save(again);
  expect(await storedText(server)).toMatch(/^<p>10 m<sup>2<\/sup> of H<sub>2<\/sub>O<\/p>(<p><\/p>)?$/);
});

test("Word's lists and styles are pasted under the content security policy, and reach the reader", async ({
  page,
  admin,
}) => {
  async function expectLook(scope) {
    await expect(scope.locator('ol ol')).toHaveCSS('list-style-type', 'lower-alpha');
    await expect(scope.locator('ul li')).toHaveText(['佩戴安全帽', '50 mm pipe only']);
    await expect(scope.locator('strong')).toHaveText(['Before you dig', 'north gate']);
  }
  const form = await startNotice(page, admin);
  const html = readFileSync('tests/samples/word-list.html', 'utf8');
  await paste(form, 'text/html', html.replace('north gate', '<span style="font-weight:700">$&</span>'));
  await expectLook(field(form, 'Text'));
  await save(form);
  await button(page, 'Rota').click();
  await expectLook(drawer(page, 'Rota'));
});

test('tabs and indents reach the reader, and outlive the next edit', async ({ page, server, admin }) => {
  const line = '    Name\tShift  A';
  const form = await startNotice(page, admin);
  await paste(form, 'text/plain', line);
  await save(form);
  await button(page, 'Rota').click();
  expect(await drawer(page, 'Rota').getByText('Shift').innerText()).toBe(line);
  await page.keyboard.press('Escape');

  await button(page, 'Edit Rota').click();
  const again = drawer(page, 'Edit notice');
  await field(again, 'Text').click();
  await page.keyboard.type('!');
  await save(again);
  expect(await storedText(server)).toBe(`<p>${line}!</p>`);
});

test('a conflict shows the links and images of both sides, and the editor follows the choice', async ({
  page,
  server,
  admin,
}) => {
  const linkTo = (path) => `<p><a href="https://example.com/${path}">Form</a> here</p>`;
  const body = { title: 'Rota', type: 1, content: linkTo('old') };
  const params = await asColleague(server, noticeApi.create, { body });
  await signIn(page, admin, '/system/notice');
  await button(page, 'Edit Rota').click();
  const form = drawer(page, 'Edit notice');
  const text = field(form, 'Text');
  await text.click();
  await page.keyboard.type(', mine');
  const { buffer, name } = await picture(page);
  const { url } = await asColleague(server, imageApi.upload, { file: new File([buffer], name) });
  const content = `<img src="${url}" alt="Gate">${linkTo('new')}`;
  await asColleague(server, noticeApi.update, { params, body: { content } });
  await button(form, 'Save').click();

  const [yours, theirs] = [/^Yours.*example.com\/old/, /^Theirs.*example.com\/new/].map((side) =>
    form.getByRole('radio', { name: side }),
  );
  await expect(images(form.getByRole('alert'))).toHaveCount(1);
  await theirs.check();
  await expect(images(text)).toHaveCount(1);
  await yours.check();
  await expect(text).toHaveText('Form here, mine');
  await theirs.check();
  await text.getByRole('paragraph').click();
  await page.keyboard.type(', later');
  await save(form);
  expect(await storedText(server)).toBe(`[Gate]${linkTo('new').replace('here', 'here, later')}`);
});

test('a writer without the Users page tells namesakes apart, and learns how many a notice reaches', async ({
  page,
  server,
}) => {
  for (const username of ['wei1', 'wei2']) {
    const { id } = await server.addUser({ username });
    await asColleague(server, userApi.update, { params: { id }, body: { nickname: 'Zhang Wei' } });
  }
  const perms = ['query', 'add', 'publish'].map((action) => `sys:notice:${action}`);
  const form = await startNotice(page, await server.addUser({ username: 'writer', perms }));
  await page.keyboard.type('Text');
  await form.getByText('Departments, roles or users').click();
  await form.getByRole('combobox', { name: 'Chosen users' }).click();
  await form.getByRole('option', { name: 'Zhang Wei wei2' }).click();
  await expect(form.getByRole('list', { name: '1 user' })).toContainText('Zhang Wei wei2');

  await form.getByText('Everyone').click();
  await save(form);
  await chooseFor(page, 'Rota', 'Publish');
  await expect(page.getByRole('alertdialog')).toContainText(
    'To: 4 users, everyone active in your data scope.',
  );
});
