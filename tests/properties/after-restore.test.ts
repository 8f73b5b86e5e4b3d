import { afterEach, expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { receiptApi } from '#contract/receipts';
import { fileStoreOf } from '@/offline/files/file-store';
import { createUploader } from '@/offline/files/upload';
import { checkHistory } from '@/offline/history/check';
import { historyMs } from '@/offline/history/forget';
import { answerOffer, lostRecords } from '@/offline/history/offer';
import { createOutbox } from '@/offline/outbox/outbox';
import { downloadFile, photoOf, picturedReports } from '../support/attachments';
import { backUp } from '../support/backups';
import { linkTo } from '../support/device/link';
import { changesTo } from '../support/device/record-changes';
import { deviceScene, standingOf } from '../support/device/scene';
import { designType } from '../support/record-types';
import { sessionOf } from '../support/server-scene';

afterEach(() => vi.useRealTimers());

const day = 86_400_000;

async function fieldWork() {
  const stage = await deviceScene();
  const { server, admin, device, queue } = stage;
  const { owner, outbox } = device;
  const type = await designType(admin, picturedReports);
  const { api } = type;
  const files = fileStoreOf(outbox);
  const changes = changesTo(type);
  const check = (link?) => checkHistory({ ...device.connect(link), owner });
  const upload = () => createUploader(device).run();

  return {
    ...stage,
    api,
    files,
    check,
    upload,
    // Each has a label by which a test can tell it in an offer.
    create: (title, values?) => ({ ...changes.create(title, values), label: title }),
    retitle: (record, from, title) => ({
      ...changes.update(record, { title: from }, { title }),
      label: title,
    }),
    finish: (record) => ({ ...changes.finish(record, { state: 'open' }), label: 'finish' }),
    remove: changes.remove,
    pick: async () => {
      const photo = photoOf();
      await files.add(owner, photo.picked);
      return photo;
    },
    send: async (...changes) => {
      await queue(...changes);
      await device.drain();
    },
    /** For each record on offer, the labels of its changes and the names of its files. */
    offered: async () => {
      await check();
      const records = await lostRecords(outbox, owner);
      return records.map(({ items }) => items.map(({ entry, file }) => entry?.label ?? file.name));
    },
    /** Sends the records again, but for those with these labels. */
    accept: async (...except) => {
      const all = await lostRecords(outbox, owner);
      const drop = all.filter(({ label }) => except.includes(label));
      await answerOffer(outbox, owner, { send: all.filter((one) => !drop.includes(one)), drop });
      await device.drain();
      await upload();
    },
    onServer: async () => {
      const { list } = await (await sessionOf(server)).must(api.page, { query: { pageSize: 50 } });
      return list.map(({ title, state }) => [title, state].join(' ')).toSorted();
    },
    stored: () => device.database.transact(['outbox'], 'readonly', (store) => store('outbox').getAll()),
  };
}

test('what a restore took is offered in order, goes only when asked, and arrives once with its file', async () => {
  const work = await fieldWork();
  const { server, admin, device, create, send, offered, onServer } = work;
  await send(create('Kept'));
  const restore = await backUp(server);
  const photo = await work.pick();
  const leak = create('Leak', { photos: [photo.id] });
  await send(leak, create('Spark'), work.retitle(leak, 'Leak', 'Flood'), work.finish(leak));
  await work.upload();
  expect(await offered()).toEqual([]);

  await restore();
  // A new session wipes the lists, and new work takes the server past its old revision.
  await device.signIn();
  await send(...Array.from({ length: 8 }, () => create('New')));
  const before = await onServer();
  expect(await offered()).toEqual([['Leak', 'Flood', 'finish', 'pole.jpg'], ['Spark']]);
  await device.drain();
  expect([await onServer(), (await device.outbox.list(device.owner)).lost]).toEqual([before, 5]);

  // Two tabs at once.
  const answer = { send: await lostRecords(device.outbox, device.owner), drop: [] };
  const taken = [device, device.connect()].map(({ outbox }) => answerOffer(outbox, device.owner, answer));
  expect(await Promise.all(taken)).toEqual([5, 0]);
  await work.accept();
  expect(await onServer()).toEqual(['Flood done', ...before, 'Spark open']);
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
  expect(await offered()).toEqual([]);

  await restore();
  await device.signIn();
  expect(await offered()).toHaveLength(10);
  await work.accept('Leak', 'New');
  expect([await onServer(), await offered()]).toEqual([['Kept open', 'Spark open'], []]);
  expect(JSON.stringify(await work.stored())).not.toContain(photo.id);
});

test('changes go again ahead of the unsent ones, and what was refused or deleted meanwhile follows', async () => {
  const work = await fieldWork();
  const { server, device, create, send } = work;
  const restore = await backUp(server);
  const photo = await work.pick();
  const [leak, spark] = [create('Leak', { photos: [photo.id] }), create('Spark')];
  await send(leak, spark);
  await restore();
  await send(work.retitle(leak, 'Leak', 'Flood'), work.finish(leak), work.remove(spark));
  await work.upload();
  expect(await standingOf(device)).toEqual(['refused', 'waits for Flood']);
  expect(await work.files.all()).toMatchObject([{ refusal: expect.any(String) }]);

  expect(await work.offered()).toEqual([['Leak'], ['Spark']]);
  await work.accept();
  expect([await work.onServer(), await standingOf(device)]).toEqual([['Flood done'], []]);
  expect(await downloadFile(work.admin, photo.id)).toEqual(photo.content);
});

test('a colleague’s edit since the restore makes a conflict, and a file alone is offered if its record was kept', async () => {
  const work = await fieldWork();
  const { server, admin, device, create, send } = work;
  const photo = await work.pick();
  const [leak, spark] = [create('Leak'), create('Spark', { photos: [photo.id] })];
  await send(leak, spark);
  const restore = await backUp(server);
  await work.upload();
  await send(work.retitle(leak, 'Leak', 'Mine'));
  await restore();
  await admin.must(work.api.update, { params: { id: leak.recordId }, body: { title: 'Theirs' } });

  expect(await work.offered()).toEqual([['pole.jpg'], ['Mine']]);
  await work.accept();
  expect([await work.onServer(), await standingOf(device)]).toEqual([
    ['Spark open', 'Theirs open'],
    ['conflict'],
  ]);
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
});

test('nothing is offered after a move, for what needed no sending, or once a later backup is back', async () => {
  const work = await fieldWork();
  const { server, admin, create, send, offered } = work;
  const older = await backUp(server);
  const [leak, blank] = [create('Leak'), create('')];
  await send(leak);
  await admin.must(work.api.update, { params: { id: leak.recordId }, body: { title: 'Agreed' } });
  await send(work.retitle(leak, 'Leak', 'Agreed'), blank, work.remove(blank));
  // Refused for its title, and sent with the next edit under another key.
  const folded = create('');
  await send(folded, work.retitle(folded, '', 'Folded'));
  const latest = await backUp(server);
  await latest();
  expect(await offered()).toEqual([]);

  await older();
  expect(await offered()).toEqual([['Leak'], ['Folded']]);
  await latest();
  expect(await offered()).toEqual([]);
});

test('the history is its author’s alone, here and on the server, and an old tab finds no entry in it', async () => {
  const work = await fieldWork();
  const { server, device } = work;
  const kim = await work.signedIn({ username: 'kim' });
  const restore = await backUp(server);
  const photo = await work.pick();
  await work.send(work.create('Leak', { photos: [photo.id] }));
  const [{ key }] = (await device.outbox.list(device.owner)).confirmed;
  const query = { keys: key, files: photo.id };
  expect(await work.admin.must(receiptApi.missing, { query })).toEqual({
    keys: [],
    awaitedFiles: [photo.id],
  });
  expect(await kim.must(receiptApi.missing, { query })).toEqual({ keys: [key], awaitedFiles: [] });
  await work.upload();
  await restore();
  await work.admin.must(receiptApi.withdraw, { body: { key } });

  expect(await work.offered()).toEqual([['Leak', 'pole.jpg']]);
  expect(await device.outbox.list(kim.id)).toMatchObject({ lost: 0, others: [], files: [] });
  expect(await work.files.read(photo.id, 'content')).toBeUndefined();
  for (const { author, owner } of await work.stored())
    expect([author, owner]).toEqual([device.owner, undefined]);
});

test('the history goes once both clocks say 14 days, and an offer waits however long', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const work = await fieldWork();
  const { server, device } = work;
  /** The server's clock runs on the device's. */
  async function isKeptAfter({ onDevice = 0, onServer = 0 }) {
    vi.setSystemTime(Date.now() + onDevice);
    server.clock.advance(onServer - onDevice);
    await device.signIn();
    await work.check();
    return (await work.stored()).some(({ bytes, entry }) => bytes || entry?.label === 'Kept');
  }
  await work.send(work.create('Kept', { photos: [(await work.pick()).id] }));
  await work.upload();
  const restore = await backUp(server);
  await work.send(work.create('Lost'));
  await restore();

  for (const jump of [{}, { onDevice: 400 * day }, { onDevice: -400 * day }, { onServer: 20 * day }])
    expect(await isKeptAfter(jump)).toBe(true);
  expect(await isKeptAfter({ onDevice: historyMs - day })).toBe(true);
  expect(await isKeptAfter({ onDevice: 2 * day })).toBe(false);
  expect(await work.offered()).toEqual([['Lost']]);
  await isKeptAfter({ onDevice: 100 * day, onServer: 100 * day });
  expect(await work.offered()).toEqual([['Lost']]);
});

test('a change whose receipt may have expired is not called lost', async () => {
  const { server, device, create, send, offered } = await fieldWork();
  await device.client.call(accountApi.me);
  await send(create('Old'));
  server.clock.advance(91 * day);
  await server.db.deleteFrom('receipts').execute();
  await device.signIn();
  expect(await offered()).toEqual([]);
});

test('a long history is asked about once, and no step of the outbox reads it', async () => {
  const { server, device, create, send, check } = await fieldWork();
  await send(...Array.from({ length: 110 }, () => create('Leak')));
  const link = vi.fn(linkTo(server));
  await check(link);
  await check(link);
  expect(link.mock.calls.map(([url]) => url.split('%2C').length)).toEqual([100, 10, 5]);

  const reads = ['get', 'getAll', 'getAllKeys'].map((name) => vi.spyOn(IDBObjectStore.prototype, name));
  await send(create('One more'));
  await createOutbox(device.database, () => {}).list(device.owner);
  const read = reads.flatMap(({ mock }) => mock.results.map(({ value }) => value.result));
  for (const spy of reads) spy.mockRestore();
  expect(JSON.stringify(read)).toContain('One more');
  expect(JSON.stringify(read)).not.toContain('history:');
});

test('a full device gives up old files, then old changes, before it refuses new work, but never an offer', async () => {
  const work = await fieldWork();
  const { server, device, create, send } = work;
  await send(create('A', { photos: [(await work.pick()).id] }), create('B'), create('C'));
  await work.upload();
  const restore = await backUp(server);
  await send(create('Lost'));
  await restore();
  await work.check();

  const remembered = async () =>
    (await work.stored()).flatMap(({ entry, file }) => entry?.label ?? file?.name ?? []);
  /** The outbox of a device on which nothing durable fits until it remembers so few. */
  const withRoomFor = (most) =>
    createOutbox(
      {
        ...device.database,
        async transact(names, mode, steps) {
          if (mode === 'durable' && (await remembered()).length > most)
            throw new DOMException('Full', 'QuotaExceededError');
          return device.database.transact(names, mode, steps);
        },
      },
      () => {},
    );
  await fileStoreOf(withRoomFor(4)).add(device.owner, photoOf().picked);
  expect(await remembered()).toEqual(['A', 'B', 'C', 'Lost']);
  await withRoomFor(3).add(device.owner, [create('New')]);
  expect(await remembered()).toEqual(['C', 'Lost']);
  await expect(withRoomFor(0).add(device.owner, [create('Too much')])).rejects.toThrow('Full');
  expect(await remembered()).toEqual(['Lost']);
});
