import { expect, test } from 'vitest';
import { imageApi, imageIdOf } from '#contract/images';
import { limits } from '#contract/limits';
import { noticeApi } from '#contract/notices';
import { picture, scene } from '../../../tests/support/server-scene';
import { day } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';

const holding = (url) => ({ content: `<img src="${url}">` });
const read = (user, url) => user.call(imageApi.read, { params: { id: imageIdOf(url) } });

test('an image is judged by its content, not its name', async () => {
  const { admin } = await scene();
  const upload = (parts, name) =>
    admin.call(imageApi.upload, { file: new File(parts, name, { type: 'image/png' }) });

  const { data } = await upload([picture], '图.html');
  const file = (await read(admin, data.url)).data;
  expect([file.type, file.name, await file.text()]).toEqual(['image/png', '图.html', await picture.text()]);
  for (const text of [
    '<svg xmlns="http://www.w3.org/2000/svg" onload="steal()"/>',
    '%PDF-1.7',
    'PK\x03\x04',
    '',
  ])
    expect((await upload([text], 'a.png')).data.fields.file).toContain('not a PNG');
  expect(await upload([picture, new Uint8Array(limits.imageBytes)], 'a.png')).toMatchObject({
    status: 413,
    msg: expect.stringContaining('5 MB'),
  });
});

test('an image is seen by those who may see what holds it', async () => {
  const { admin, signedIn, newImage, newNotice } = await scene();
  const [kim, lee] = [await signedIn({ username: 'kim' }), await signedIn({ username: 'lee' })];
  const url = await newImage();
  const params = { id: await newNotice('Map', { ...holding(url), targetType: 2, targetUserIds: [kim.id] }) };
  const statuses = async () => [(await read(kim, url)).status, (await read(lee, url)).status];

  expect(await statuses()).toEqual([404, 404]);
  await admin.must(noticeApi.publish, { params });
  expect(await statuses()).toEqual([200, 404]);
  await admin.must(noticeApi.revoke, { params });
  expect(await statuses()).toEqual([404, 404]);
});

test("putting someone else's image into one's own notice is no way to see it", async () => {
  const { signedIn, newImage } = await scene();
  const writer = await signedIn({ username: 'writer', perms: ['sys:notice:add', 'sys:notice:query'] });
  const body = { title: 'Mine', type: 1, ...holding(await newImage()) };
  expect((await writer.call(noticeApi.create, { body })).data.fields).toHaveProperty('content');
});

test('only its uploader deletes an image, and not while it is in use', async () => {
  const { admin, signedIn, newImage, newNotice } = await scene();
  const [used, spare] = [await newImage(), await newImage()];
  await newNotice('Map', holding(used));
  const remove = async (user, filePath) => (await user.call(imageApi.remove, { query: { filePath } })).status;

  expect(await remove(await signedIn({ username: 'kim' }), spare)).toBe(403);
  expect(await remove(admin, used)).toBe(400);
  expect(await remove(admin, spare)).toBe(200);
  expect(await read(admin, spare)).toMatchObject({ status: 404 });
});

test('an image goes a week after the last thing that used it', async () => {
  const { server, newImage, newNotice } = await scene();
  const [kept, dropped] = [await newImage(), await newImage(), await newImage()];
  await newNotice('Stays', holding(kept));
  const params = { ids: await newNotice('Goes', holding(dropped)) };
  async function leftAfter(days) {
    await server.clock.pass(days * day);
    await removeExpired(server);
    return (await server.db.selectFrom('images').select('id').orderBy('id').execute()).map(({ id }) => id);
  }

  expect(await leftAfter(6)).toHaveLength(3);
  await server.call(noticeApi.remove, { params }, { token: (await server.signIn()).accessToken });
  expect(await leftAfter(2)).toEqual([kept, dropped].map(imageIdOf));
  expect(await leftAfter(6)).toEqual([imageIdOf(kept)]);
});

test('one user cannot pile up unused images', async () => {
  const { admin, newImage } = await scene();
  for (let count = 0; count < limits.unusedImages; count++) await newImage();
  expect((await admin.call(imageApi.upload, { file: picture })).msg).toContain('100 images');
});
