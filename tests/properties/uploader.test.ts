import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { createDownloader } from '@/offline/files/download';
import { abandonedAfterMs, copyKey, fileStoreOf } from '@/offline/files/file-store';
import { bytesKey } from '@/offline/files/held-file';
import { createUploader } from '@/offline/files/upload';
import { syncKind } from '@/sync/status/sync-kind';
import { downloadFile, fileOf, photoOf, picturedReports } from '../support/attachments';
import { linkTo, lost, seededRandom } from '../support/device/link';
import { changesTo } from '../support/device/record-changes';
import { deviceScene } from '../support/device/scene';
import { designType } from '../support/record-types';

afterEach(() => vi.useRealTimers());

async function fieldWork() {
  const stage = await deviceScene();
  const { device } = stage;
  const type = await designType(stage.admin, picturedReports);
  const store = fileStoreOf(device.outbox);
  return {
    ...stage,
    type,
    store,
    pick: async (file = photoOf()) => {
      await store.add(device.owner, file.picked);
      return file;
    },
    ...changesTo(type),
    uploaderOn: (link?) => createUploader({ ...device.connect(link), owner: device.owner }),
    /** The ids of the files that the device still holds, once it has swept. */
    held: async (serverTime?) => {
      await store.sweep(serverTime);
      return (await store.all()).map(({ id }) => id);
    },
  };
}

const isPiece = (url) => url.includes('/attachments/');

test('over a link that loses requests and answers and repeats some, two senders get every file in byte for byte', async () => {
  const { admin, device, wire, pick, create, queue, uploaderOn, store } = await fieldWork();
  const sizes = fc.array(fc.integer({ min: 5, max: 60_000 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.nat(), sizes, async (seed, drawn) => {
      const random = seededRandom(seed);
      const bad = async (url, init) => {
        const fate = random();
        if (fate < 0.15) return lost();
        if (fate > 0.9) await wire(url, init);
        const answer = await wire(url, init);
        return fate < 0.3 ? lost() : answer;
      };
      const photos = [];
      for (const size of drawn) photos.push(await pick(photoOf(size)));
      await queue(create('Pole', { photos: photos.map(({ id }) => id) }));
      await device.drain();

      const lanes = [uploaderOn(bad), uploaderOn(bad)];
      for (let turn = 0; (await lanes[turn % 2].run()).kind !== 'empty'; turn++);
      expect(await store.all()).toEqual([]);
      const download = createDownloader(device.connect(bad).client);
      for (const { id, content, thumbnail } of photos) {
        expect(await downloadFile(admin, id, 'thumbnail')).toEqual(thumbnail);
        let copy;
        while (!copy) copy = await download(id, 'content', content.length).catch(() => undefined);
        expect(Buffer.from(copy.bytes).equals(content)).toBe(true);
      }
    }),
    { numRuns: 12, seed: 17 },
  );
});

test('a file waits for its record, and gives way to a text that is queued while it goes', async () => {
  const { device, wire, pick, create, queue, uploaderOn } = await fieldWork();
  const photo = await pick(photoOf(100_000));
  await queue(create('Pole', { photos: [photo.id] }));
  let pieces = 0;
  const uploader = uploaderOn(async (url, init) => {
    if (++pieces === 2) await queue(create('Mast'));
    return wire(url, init);
  });

  await uploader.run();
  expect(pieces).toBe(0);
  await device.drain();
  await uploader.run();
  expect(pieces).toBe(2);
  await device.drain();
  await uploader.run();
  expect((await device.outbox.list(device.owner)).files).toEqual([]);
  const copy = await device.storedReads.find(copyKey(photo.id, 'content'));
  expect(Buffer.from(copy.data.bytes).equals(photo.content)).toBe(true);
});

test('a tab sends files by itself, and is not synced until they are in', async () => {
  const { admin, server, device, pick, create } = await fieldWork();
  let isCut = true;
  const tab = device.openTab([], (url, init) => (isCut && isPiece(url) ? lost() : linkTo(server)(url, init)));
  const kind = () =>
    syncKind({ ...tab.facts(), isOffline: false, isInTouch: true, extras: 'stored', keepsLists: true });
  const photo = await pick();
  await tab.replica.reload();
  expect(kind()).toBe('synced');

  expect(await tab.submit([create('Pole', { photos: [photo.id] })])).toEqual([{ kind: 'saved' }]);
  expect(kind()).toBe('syncing');
  isCut = false;
  await expect.poll(kind, { timeout: 4000 }).toBe('synced');
  tab.close();
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
});

test('a refused file stays with its reason and holds up no other; the files of a refused record do not start', async () => {
  const { device, pick, create, queue, uploaderOn, store } = await fieldWork();
  const [text, good, ofRefused] = [await pick(fileOf(Buffer.from('no photo'))), await pick(), await pick()];
  await queue(create('Pole', { photos: [text.id, good.id] }), create('', { photos: [ofRefused.id] }));
  await device.drain();

  expect(await uploaderOn().run()).toMatchObject({ kind: 'empty' });
  const [refused, waiting, ...rest] = await store.all();
  expect(refused).toMatchObject({ id: text.id, refusal: expect.stringMatching(/must be a PNG/) });
  expect([waiting.id, waiting.refusal, rest]).toEqual([ofRefused.id, undefined, []]);
});

test('a file whose bytes the device has lost is set aside, and holds up no other', async () => {
  const { device, pick, create, queue, uploaderOn, store } = await fieldWork();
  const [damaged, good] = [await pick(), await pick()];
  await queue(create('Pole', { photos: [damaged.id, good.id] }));
  await device.drain();
  await device.database.transact(['outbox'], 'readwrite', (stores) =>
    stores('outbox').delete(bytesKey(damaged.id, 'content')),
  );

  expect(await uploaderOn().run()).toMatchObject({ kind: 'empty' });
  expect(await store.all()).toMatchObject([{ id: damaged.id, refusal: expect.stringMatching(/is missing/) }]);
});

test('undoing a change frees the files that only it added, unless its form is still open', async () => {
  const { device, pick, create, update, queue, held } = await fieldWork();
  const [a, b, c, d] = [await pick(), await pick(), await pick(), await pick()];
  const [made] = await queue(create('Pole', { photos: [a.id] }));
  const [second, third] = await queue(
    update(made, { photos: [a.id] }, { photos: [a.id, b.id] }),
    update(made, { papers: [] }, { papers: [c.id] }),
  );
  const [takenBack] = await queue(create('Pole', { signed: d.id }));

  await device.outbox.discard(third);
  await device.outbox.discard(takenBack, { toForm: true });
  expect(await held()).toEqual([a.id, b.id, d.id]);
  expect(second.body.photos).toContain(b.id);
  await device.outbox.discard(made);
  expect(await held()).toEqual([d.id]);
  expect(await device.database.transact(['outbox'], 'readonly', (store) => store('outbox').count())).toBe(3);
});

test('a photo that is removed before it was sent never goes, but a step that names it takes nothing away', async () => {
  const { device, pick, create, update, finish, queue, held } = await fieldWork();
  const [kept, removed] = [await pick(), await pick()];
  const [made] = await queue(create('Pole', { photos: [kept.id, removed.id] }));
  await queue(update(made, { photos: [kept.id, removed.id] }, { photos: [kept.id] }));
  await queue(finish(made, { title: 'Pole', state: 'open', photos: [kept.id] }));
  expect(await held()).toHaveLength(2);

  await device.drain();
  expect(await device.entries()).toEqual([]);
  expect(await held()).toEqual([kept.id]);
});

test('no wipe takes a file, another user only counts it, and it goes when its author is back', async () => {
  const { server, admin, device, pick, create, queue, uploaderOn } = await fieldWork();
  const photo = await pick();
  await queue(create('Pole', { photos: [photo.id] }));
  await device.drain();
  await device.storedReads.wipe();

  const kim = await device.signIn(await server.addUser({ username: 'kim' }));
  expect(await device.outbox.list(kim)).toMatchObject({
    files: [],
    others: [{ owner: device.owner, count: 1 }],
  });
  expect(await uploaderOn().run()).toMatchObject({ kind: 'paused' });
  await device.signIn();
  await uploaderOn().run();
  expect(await downloadFile(admin, photo.id)).toEqual(photo.content);
});

test('a picked file that nothing holds goes after a week by both clocks, and one of a draft never', async () => {
  const { device, pick, held } = await fieldWork();
  const [drafted, abandoned] = [await pick(), await pick()];
  const draft = { values: { photos: [drafted.id] } };
  await device.database.transact(['keyval'], 'readwrite', (store) =>
    store('keyval').put(draft, 'draft:kim:1'),
  );
  const start = Date.now();
  const later = start + abandonedAfterMs + 60_000;
  const both = [drafted.id, abandoned.id];

  expect(await held(start)).toEqual(both);
  expect(await held(later)).toEqual(both);
  vi.useFakeTimers({ toFake: ['Date'], now: later });
  expect(await held(start)).toEqual(both);
  expect(await held(undefined)).toEqual(both);
  expect(await held(later)).toEqual([drafted.id]);
});
