import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { brandApi } from '#contract/brand';
import { logApi } from '#contract/logs';
import { profileApi } from '#contract/profile';
import { twoFactorApi } from '#contract/two-factor';
import { greySquare, iconsOf } from '../../../tests/support/brand';
import { scene } from '../../../tests/support/server-scene';

const unset = { name: '', nameEn: '', color: '', logo: '' };
const manifest = { name: 'Outpost', id: './', theme_color: '#4080FF', icons: [{ src: 'icon-192.png' }] };

async function serving() {
  const web = mkdtempSync(join(tmpdir(), 'outpost-web-'));
  onTestFinished(() => rmSync(web, { recursive: true }));
  for (const page of ['index.html', 'installed.html']) copyFileSync('index.html', join(web, page));
  copyFileSync('public/icon-192.png', join(web, 'icon-192.png'));
  writeFileSync(join(web, 'manifest.webmanifest'), JSON.stringify(manifest));
  const stage = await scene({ web });
  const get = (url, headers = {}) =>
    stage.server.app.inject({ url, headers: { 'accept-language': 'en', ...headers } });
  return { ...stage, get, save: (body) => stage.admin.call(brandApi.update, { body }) };
}

test('the page, the manifest and the icons carry the brand for anyone, until it is taken back', async () => {
  const { get, save, admin } = await serving();
  const { data: brand } = await save({
    name: '北港',
    nameEn: `"N" <b> $& Co`,
    color: '#0b7a55',
    icons: iconsOf(90),
  });
  expect((await get('/brand.json')).json()).toEqual({ ...brand, color: '#0B7A55' });

  const { body: page } = await get('/');
  expect(page).toContain('<title>&#34;N&#34; &#60;b&#62; $&#38; Co</title>');
  expect((await get('/installed.html')).body).toBe(page);
  const written = /<html data-brand="([^"]+)" lang/.exec(page)[1];
  expect(JSON.parse(written.replaceAll(/&#(\d+);/g, (_, code) => String.fromCharCode(code)))).toEqual(brand);
  expect((await get('/manifest.webmanifest', { 'accept-language': 'zh-CN' })).json()).toEqual({
    id: './',
    name: '北港',
    short_name: '北港',
    theme_color: '#0B7A55',
    icons: [{ src: `icon-192.png?v=${brand.logo}` }],
  });
  const icon = await get('/icon-192.png');
  expect(icon.rawPayload).toEqual(greySquare(192, 90));
  expect(icon.headers).toMatchObject({ 'content-type': 'image/png', 'cache-control': 'no-cache' });
  expect((await get('/icon-192.png', { 'if-none-match': icon.headers.etag })).statusCode).toBe(304);

  const [{ id, content }] = (await admin.must(logApi.page)).list;
  expect(content).toBe('Change the name, logo or colour');
  expect((await admin.must(logApi.entry, { params: { id } })).changes).toContainEqual({
    field: 'color',
    label: 'Colour',
    before: '',
    after: '#0B7A55',
  });

  await save(unset);
  expect((await get('/')).body).toBe(readFileSync('index.html', 'utf8'));
  expect((await get('/manifest.webmanifest')).json()).toEqual(manifest);
  expect((await get('/icon-192.png')).rawPayload).toEqual(readFileSync('public/icon-192.png'));
});

test('the page opens while the brand cannot be read, and nothing else passes for the default', async () => {
  const { get, save, server } = await serving();
  await save({ name: 'North' });
  await server.db.deleteFrom('brand').execute();
  server.app.log.level = 'silent';
  const answers = await Promise.all(['/', '/brand.json', '/manifest.webmanifest'].map((url) => get(url)));
  expect(answers.map(({ statusCode }) => statusCode)).toEqual([200, 500, 500]);
});

test('a logo is whole PNGs of the stated sizes, and nothing else', async () => {
  const { get, save } = await serving();
  const good = greySquare(192);
  for (const bytes of [
    Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'),
    Buffer.concat([good, Buffer.from('<script>')]),
    good.subarray(0, -20),
    Buffer.from(good).fill(7, 45, 46),
    greySquare(191),
  ]) {
    const answer = await save({
      name: 'North',
      icons: { ...iconsOf(0), 'icon-192.png': bytes.toString('base64') },
    });
    expect(answer.msg).toBe('icon-192.png must be a PNG of 192 by 192 pixels and at most 1.1 MB');
  }
  expect((await save({ logo: 'elsewhere' })).status).toBe(400);
  expect((await save({ color: 'red' })).data.fields).toEqual({ color: 'Enter a colour like #4080FF' });
  expect((await get('/brand.json')).json()).toEqual(unset);
});

test('two edits are merged, and a clash changes nothing', async () => {
  const { get, save } = await serving();
  const { data: first } = await save({ ...unset, name: 'North', icons: iconsOf(1), base: unset });
  expect((await save({ ...unset, color: '#000000', base: unset })).data).toEqual({
    ...first,
    color: '#000000',
  });
  const clash = await save({ ...unset, name: 'South', icons: iconsOf(2), base: unset });
  expect(clash).toMatchObject({
    status: 409,
    data: { conflicts: ['name', 'logo'], current: { name: 'North' } },
  });
  expect((await get('/icon-192.png')).rawPayload).toEqual(greySquare(192, 1));
});

test('mails, text messages and authenticators get the name', async () => {
  const { admin, server, save } = await serving();
  await save({ name: '北港', nameEn: 'North:Port' });
  await admin.must(profileApi.sendCode, { query: { contactType: 'EMAIL', contact: 'a@example.com' } });
  const query = { contactType: 'MOBILE', contact: '13800000000' };
  await admin.must(profileApi.sendCode, { query }, { headers: { 'accept-language': 'zh' } });
  expect(server.sent).toMatchObject([
    { subject: 'Your North:Port code', text: expect.stringContaining('the North:Port account admin') },
    { text: expect.stringContaining('北港账号') },
  ]);
  const { uri } = await admin.must(twoFactorApi.enrol, { body: { password: server.adminPassword } });
  expect(uri).toMatch(/^otpauth:\/\/totp\/North%20Port:admin\?/);
});
