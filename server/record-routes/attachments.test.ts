import { request } from 'node:http';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { attachmentApi } from '#contract/attachments';
import { codes } from '#contract/codes';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { recordTypeApi } from '#contract/record-types';
import { dataScopes } from '#contract/roles';
import { archiveOfType } from '#contract/sheets/archive';
import {
  downloadFile,
  fileOf,
  jpegOf,
  photoOf,
  picturedReports,
  pieceOf,
  uploadFile,
} from '../../tests/support/attachments';
import { designType } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';
import { day } from '../clock';
import { removeExpired } from '../housekeeping/schedule';

const { sendPiece, facts, content, thumbnail } = attachmentApi;
const awaited = { name: '', type: '', size: 0, thumbnailSize: 0, arrived: false };

async function reports(definition = picturedReports) {
  const stage = await scene();
  const { admin, server } = stage;
  const type = await designType(admin, definition);
  const count = async (table) => (await server.db.selectFrom(table).selectAll().execute()).length;
  return {
    ...stage,
    type,
    count,
    report: async (values, author = admin) =>
      (await author.must(type.api.create, { body: { title: 'Pole', ...values } })).id,
    rowOf: (id) => admin.must(type.api.get, { params: { id } }),
    edit: (id, body, author = admin) => author.call(type.api.update, { params: { id }, body }),
    worker: (username, actions = ['query', 'add', 'edit']) =>
      stage.signedIn({ username, perms: actions.map(type.permission), dataScope: dataScopes.self }),
    roomTaken: async () =>
      (await server.db.selectFrom('storedBytes').selectAll().execute()).reduce(
        (sum, { bytes }) => sum + bytes,
        0,
      ),
  };
}

test('a file is on its way until its last piece, whatever is repeated or skipped, and devices then learn of it', async () => {
  const { admin, type, report, rowOf, count, roomTaken } = await reports();
  const photo = photoOf(20_000, 3000);
  const id = await report({ photos: [photo.id] });
  const { cursor } = await admin.must(type.api.sync);
  const written = [await count('auditLog'), await count('receipts')];
  const send = (from, to?) => admin.must(sendPiece, pieceOf(photo, from, to));

  expect(await send(8000, 12_000)).toEqual({ received: 0, arrived: false });
  expect(await send(0, 8000)).toEqual({ received: 8000, arrived: false });
  expect(await send(0, 8000)).toEqual({ received: 8000, arrived: false });
  expect(await send(16_000, 20_000)).toEqual({ received: 8000, arrived: false });
  expect(await send(4000, 12_000)).toEqual({ received: 12_000, arrived: false });
  expect(await send(0, 0)).toEqual({ received: 12_000, arrived: false });
  expect((await rowOf(id)).attachments).toEqual({ [photo.id]: awaited });
  expect(await admin.call(content, { params: photo })).toMatchObject({ status: 404 });

  expect(await send(12_000)).toEqual({ received: 23_000, arrived: true });
  expect(await send(12_000)).toEqual({ received: 23_000, arrived: true });
  const known = { name: 'pole.jpg', type: 'image/jpeg', size: 20_000, thumbnailSize: 3000, arrived: true };
  expect(JSON.stringify(await admin.must(type.api.sync, { query: { cursor } }))).toContain(
    JSON.stringify({ [photo.id]: known }),
  );
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
  expect(await downloadFile(admin, photo.id, 'thumbnail')).toEqual(photo.thumbnail);
  expect(await downloadFile(admin, photo.id, 'content', { offset: 7000, length: 90_000 })).toEqual(
    photo.content.subarray(7000),
  );
  expect([await count('auditLog'), await count('receipts')]).toEqual(written);
  expect(await roomTaken()).toBe(23_000);
});

test('a file of many large pieces comes back whole', async () => {
  const { admin, report } = await reports();
  const file = fileOf(jpegOf(2_600_000));
  await report({ papers: [file.id] });
  for (let at = 0; at < file.upload.length; at += limits.pieceBytes)
    await admin.must(sendPiece, pieceOf(file, at, at + limits.pieceBytes));
  expect((await downloadFile(admin, file.id)).equals(file.content)).toBe(true);
});

const page = Buffer.from('<!doctype html><script>alert(1)</script>');
const sound = fileOf(jpegOf(5000));

test.each([
  ['a damaged upload', { ...sound, upload: jpegOf(5000) }, /digest does not match/],
  ['a page as a photo', fileOf(page), /must be a PNG, JPEG/],
  ['a page as a thumbnail', fileOf(jpegOf(5000), { thumbnail: page }), /must be a PNG, JPEG/],
  [
    'a file past the limit',
    { ...sound, about: { ...sound.about, size: limits.fileBytes + 1 } },
    /at most 25 MB/,
  ],
  ['more than was announced', { ...sound, upload: jpegOf(6000) }, /must end within its file/],
  ['a crumb', { ...sound, upload: jpegOf(10) }, /at least 2000 bytes/],
  ['a piece past the limit', fileOf(jpegOf(limits.pieceBytes + 1)), /at most 512 kB/],
])('%s is refused, leaves nothing, and a good one can follow', async (_, file, reason) => {
  const { admin, report, count, roomTaken } = await reports();
  await report({ photos: [file.id] });
  expect((await admin.call(sendPiece, pieceOf(file))).msg).toMatch(reason);
  expect([await count('attachmentPieces'), await roomTaken()]).toEqual([0, 0]);
  expect(await uploadFile(admin, { ...photoOf(), id: file.id })).toMatchObject({ arrived: true });
});

test('what has arrived cannot be replaced, and is never served as a page', async () => {
  const { admin, server, report } = await reports();
  const file = fileOf(page, { name: 'index.html' });
  await report({ papers: [file.id] });
  await uploadFile(admin, file);
  expect(await admin.call(sendPiece, pieceOf({ ...photoOf(), id: file.id }))).toMatchObject({ status: 400 });

  const headers = { authorization: `Bearer ${admin.accessToken}` };
  const answer = await server.app.inject({ url: `/prod-api/attachments/${file.id}/content`, headers });
  expect(answer.rawPayload).toEqual(page);
  expect(answer.headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment;/),
    'x-content-type-options': 'nosniff',
  });
});

test('only its author uploads a file, only those who see its record read it, and no other record can take it', async () => {
  const { admin, type, report, worker, signedIn } = await reports();
  const [kim, lee, stranger] = [
    await worker('kim'),
    await worker('lee'),
    await signedIn({ username: 'sam' }),
  ];
  const photo = photoOf();
  expect(await kim.call(sendPiece, pieceOf(photo))).toMatchObject({ status: 404 });
  const id = await report({ photos: [photo.id] }, kim);
  for (const other of [lee, admin])
    expect(await other.call(sendPiece, pieceOf(photo))).toMatchObject({ status: 404 });
  await uploadFile(kim, photo);

  const statusesOf = (reader) =>
    Promise.all(
      [facts, content, thumbnail].map(async (read) => (await reader.call(read, { params: photo })).status),
    );
  expect(await statusesOf(kim)).toEqual([200, 200, 200]);
  expect(await statusesOf(lee)).toEqual([403, 403, 403]);
  expect(await statusesOf(stranger)).toEqual([403, 403, 403]);
  expect(await lee.call(type.api.create, { body: { title: 'Mine', papers: [photo.id] } })).toMatchObject({
    code: codes.invalid,
    data: { fields: { papers: 'This file belongs to another record' } },
  });

  await admin.must(type.api.assign, { params: { id }, body: { assigneeId: lee.id } });
  expect(await statusesOf(lee)).toEqual([200, 200, 200]);
  await admin.must(type.api.remove, { params: { ids: id } });
  expect(await statusesOf(kim)).toEqual([404, 404, 404]);
});

test('a file is still taken after its record is locked or binned, and its type archived', async () => {
  const { admin, type, report, worker } = await reports();
  const kim = await worker('kim');
  const [ofLocked, ofBinned] = [photoOf(), photoOf()];
  const id = await report({ photos: [ofLocked.id] }, kim);
  for (const step of ['finish', 'approve']) await admin.must(type.api.step, { params: { id, step } });
  await admin.must(type.api.remove, { params: { ids: await report({ signed: ofBinned.id }, kim) } });
  await admin.must(recordTypeApi.archive, { params: { key: type.key } });

  for (const photo of [ofLocked, ofBinned])
    expect(await uploadFile(kim, photo)).toMatchObject({ arrived: true });
});

test('two people who add photos both keep theirs, within what a field and a record take', async () => {
  const fields = picturedReports.fields.map((field) =>
    field.id === 'photos' ? { ...field, max: 2 } : field,
  );
  const { report, edit, rowOf } = await reports({ ...picturedReports, fields });
  const ids = (count) => Array.from({ length: count }, () => photoOf().id);
  const id = await report({});
  expect((await edit(id, { photos: ids(3) })).msg).toBe('This field takes at most 2 files');
  for (const photos of [ids(2), ids(2)]) await edit(id, { photos, base: { photos: [] } });
  expect((await rowOf(id)).photos).toHaveLength(4);

  expect((await edit(id, { papers: ids(limits.filesOfRecord - 3) })).msg).toBe(
    'A record holds at most 100 files',
  );
  expect(await edit(id, { papers: ids(limits.filesOfRecord - 4) })).toMatchObject({ status: 200 });
});

test('a removed file stays for the timeline, the log counts files, and they go once the bin lets go', async () => {
  const { admin, server, type, report, edit, rowOf, count, roomTaken } = await reports();
  const [first, second] = [photoOf(), photoOf()];
  const id = await report({ photos: [first.id, second.id] });
  for (const photo of [first, second]) await uploadFile(admin, photo);
  await edit(id, { photos: [second.id] });
  await removeExpired(server);
  expect(Object.keys((await rowOf(id)).attachments)).toEqual([second.id]);
  expect(await downloadFile(admin, first.id)).toEqual(first.content);

  const [latest] = (await admin.must(logApi.page)).list;
  const logged = JSON.stringify(await admin.must(logApi.entry, { params: { id: latest.id } }));
  expect(logged).toMatch(/2 photos.*1 photo/);

  await admin.must(type.api.remove, { params: { ids: id } });
  await removeExpired(server);
  expect(await count('attachmentPieces')).toBe(2);
  await server.db.deleteFrom('bin').execute();
  await removeExpired(server);
  expect([await count('attachments'), await count('attachmentPieces'), await roomTaken()]).toEqual([0, 0, 0]);
});

test('the pieces of an abandoned upload go, but not by a clock that has jumped, and it can start again', async () => {
  const { admin, server, report, count, roomTaken } = await reports();
  const photo = photoOf();
  await report({ photos: [photo.id] });
  await admin.must(sendPiece, pieceOf(photo, 0, 3000));
  await server.clock.pass(0);
  server.clock.advance(400 * day);
  await removeExpired(server);
  expect(await count('attachmentPieces')).toBe(1);

  server.clock.advance(-400 * day);
  await server.clock.pass((limits.unfinishedUploadDays + 1) * day);
  await removeExpired(server);
  expect([await count('attachmentPieces'), await roomTaken()]).toEqual([0, 0]);
  const { accessToken: token } = await server.signIn();
  expect((await server.call(sendPiece, pieceOf(photo, 3000), { token })).data).toEqual({
    received: 0,
    arrived: false,
  });
  expect((await server.call(sendPiece, pieceOf(photo), { token })).data).toMatchObject({ arrived: true });
});

test('a zip has the spreadsheet, and the files that its cells name, within the exporter’s scope', async () => {
  const { admin, type, report, worker } = await reports();
  const kim = await worker('kim', ['query', 'add', 'export']);
  const [one, two, late, foreign] = [photoOf(), photoOf(), photoOf(), photoOf()];
  const paper = fileOf(page, { name: '../../报告, final.html' });
  await report({ photos: [one.id, two.id, late.id], papers: [paper.id] }, kim);
  await report({ photos: [foreign.id] });
  for (const file of [one, two, paper]) await uploadFile(kim, file);
  await uploadFile(admin, foreign);

  const { export: archive } = archiveOfType(type).api;
  const zip = await kim.must(archive, { query: { format: 'csv' } });
  const [[sheetName, sheet], ...files] = Object.entries(unzipSync(await zip.bytes()));
  expect([zip.name, sheetName]).toEqual([
    expect.stringMatching(/^Fault reports-.*\.zip$/),
    expect.stringMatching(/\.csv$/),
  ]);
  expect(files.map(([path, bytes]) => [path, Buffer.from(bytes)])).toEqual([
    ['F-1/1-pole.jpg', one.content],
    ['F-1/2-pole.jpg', two.content],
    ['F-1/4-.._.._报告_ final.html', page],
  ]);
  expect(Buffer.from(sheet).toString()).toContain('"F-1/1-pole.jpg, F-1/2-pole.jpg, (on its way)","F-1/4-');
  expect(await (await worker('lee')).call(archive)).toMatchObject({ status: 403 });
});

test('what has come of a piece before a cut is kept, and the upload goes on from there', async () => {
  const { admin, server, report } = await reports();
  const photo = photoOf(50_000);
  await report({ photos: [photo.id] });
  const form = new FormData();
  form.set('about', JSON.stringify(photo.about));
  form.set('file', new File([photo.upload], 'piece'));
  const encoded = new Response(form);
  const headers = { ...Object.fromEntries(encoded.headers), authorization: `Bearer ${admin.accessToken}` };
  const body = Buffer.from(await encoded.arrayBuffer());
  const url = `${await server.listen()}${basePath}/attachments/${photo.id}?offset=0`;
  // The link is cut only once the server is reading, as it is on a slow one.
  const isRead = new Promise((resolve) =>
    server.app.server.once('request', (incoming) => incoming.once('resume', resolve)),
  );
  const sending = request(url, { method: 'POST', headers }).on('error', () => undefined);
  sending.write(body.subarray(0, 30_000));
  await isRead;
  sending.socket.end();

  const received = async () => (await admin.must(sendPiece, pieceOf(photo, 0, 0))).received;
  await expect.poll(received).toBeGreaterThan(29_000);
  expect(await admin.must(sendPiece, pieceOf(photo, await received()))).toMatchObject({ arrived: true });
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
});
