import { serialize } from 'node:v8';
import { afterEach, expect, test, vi } from 'vitest';
import { isStorageFull } from '@/api/errors';
import { copyKey } from '@/offline/files/file-store';
import { keysOn } from '@/offline/history/items';
import { awaitsAnswer } from '@/offline/outbox/entry';
import { findPerson, tryPin } from '@/offline/shared/people';
import { allStores } from '@/offline/shared/shared-database';
import { downloadFile, photoOf } from '../support/attachments';
import { depot } from '../support/device/depot';
import { lost } from '../support/device/link';
import { usualPin } from '../support/device/shared-device';

afterEach(() => vi.useRealTimers());

/**
 * Gives a database a quota as Chromium does: all that a transaction puts must fit beside what is stored, whatever it
 * deletes. Returns the function that leaves so many bytes free.
 */
function withQuota(database) {
  const transact = database.transact.bind(database);
  const used = async (store) =>
    serialize(await Promise.all(allStores.map((name) => store(name).getAll()))).length;
  let quota = Infinity;

  database.transact = (names, mode, work) =>
    mode === 'readonly'
      ? transact(names, mode, work)
      : transact(allStores, mode, async (store) => {
          let room = quota - (await used(store));
          return work((name) =>
            Object.assign(
              Object.fromEntries(
                ['get', 'getAll', 'getAllKeys', 'count', 'delete'].map((call) => [
                  call,
                  (...given) => store(name)[call](...given),
                ]),
              ),
              {
                async put(value, key) {
                  room -= serialize(value).length;
                  if (room < 0) throw new DOMException('Full', 'QuotaExceededError');
                  return store(name).put(value, key);
                },
              },
            ),
          );
        });
  return async (bytes: number) => void (quota = (await transact(allStores, 'readonly', used)) + bytes);
}

async function crampedDepot() {
  const stage = await depot();
  const { tablet, create } = stage;
  const pick = async (shift, bytes) => {
    const photo = photoOf(bytes);
    await shift.files.add(shift.owner, photo.picked);
    return { ...photo, report: create('Pole', { photos: [photo.id] }) };
  };
  return {
    ...stage,
    pick,
    leaveFree: withQuota(tablet.database),
    /** Enrols someone who sends a photo, which the device then remembers. */
    withHistory: async (account, bytes) => {
      const shift = await tablet.enrol(account);
      await shift.queue((await pick(shift, bytes)).report);
      await shift.send();
      return shift;
    },
  };
}

const remembered = async ({ database }) =>
  (await database.transact(['outbox'], 'readonly', (store) => keysOn(store, 'history'))).length;

test('the copies and then the history of someone who is locked out give way to a colleague’s work', async () => {
  const { tablet, admin, ana, bo, pick, withHistory, leaveFree } = await crampedDepot();
  let shift = await withHistory(ana, 60_000);
  await shift.database.transact(['reads'], 'readwrite', (store) =>
    store('reads').put(new ArrayBuffer(60_000), JSON.stringify(copyKey('photo', 'content'))),
  );
  shift.lock();
  shift = await tablet.enrol(bo);
  await leaveFree(0);
  const photo = await pick(shift, 40_000);
  shift.lock();
  shift = await tablet.unlock(ana.id);
  expect(await remembered(shift)).toBe(2);
  shift.lock();

  shift = await tablet.unlock(bo.id);
  await shift.queue(photo.report);
  shift.lock();
  await tablet.carry();
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
  expect(await remembered(await tablet.unlock(ana.id))).toBe(0);
});

test('a file that someone has yet to send never gives way', async () => {
  const { tablet, admin, ana, bo, pick, withHistory, leaveFree } = await crampedDepot();
  let shift = await withHistory(ana, 5000);
  const photo = await pick(shift, 60_000);
  shift.lock();
  shift = await tablet.enrol(bo);
  await leaveFree(0);
  await expect(pick(shift, 40_000)).rejects.toThrow('Full');
  shift.lock();

  await leaveFree(Infinity);
  shift = await tablet.unlock(ana.id);
  await shift.queue(photo.report);
  await shift.send();
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
});

test('the history of someone who stays away, and a photo that was carried for them, go after 14 days by both clocks', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { server, tablet, ana, pick, withHistory } = await crampedDepot();
  const shift = await withHistory(ana, 5000);
  await shift.queue((await pick(shift, 5000)).report);
  shift.lock();
  /** How many files' bytes are left after a contact so many days on. */
  async function heldAfter(deviceDays, serverDays = deviceDays) {
    vi.setSystemTime(Date.now() + deviceDays * 86_400_000);
    // The server's clock runs on the device's.
    server.clock.advance((serverDays - deviceDays) * 86_400_000);
    await tablet.carry();
    const places = await tablet.database.transact(['values'], 'readonly', (store) =>
      store('values').getAllKeys(),
    );
    return places.filter(([, , key]) => `${key}`.startsWith('bytes:')).length;
  }

  const all = await heldAfter(0);
  expect([all > 0, await heldAfter(13)]).toEqual([true, all]);
  await tryPin(tablet.database, ana.id, usualPin);
  expect([await heldAfter(2), await heldAfter(15, 13), await heldAfter(0, 2)]).toEqual([all, all, 0]);
  const back = await tablet.unlock(ana.id);
  expect([await back.files.all(), await remembered(back)]).toEqual([[], 1]);
});

test('a report is saved and carried though its photo has no room for parcels, and its author sends that', async () => {
  const { tablet, admin, ana, pick, leaveFree, written } = await crampedDepot();
  let shift = await tablet.enrol(ana);
  const photo = await pick(shift, 60_000);
  await leaveFree(20_000);
  await shift.queue(photo.report);
  shift.lock();
  await tablet.carry();
  expect([await written(), await tablet.counts()]).toEqual([['ana: Pole'], { ana: [0, 1] }]);

  shift = await tablet.unlock(ana.id);
  await shift.send();
  expect((await downloadFile(admin, photo.id)).equals(photo.content)).toBe(true);
});

test('with no room to seal a queue anew, a change can be undone, and the rest go once there is', async () => {
  const { tablet, ana, create, leaveFree, written } = await crampedDepot();
  const shift = await tablet.enrol(ana);
  const queued = await shift.queue(
    ...['A', 'B', 'C'].map((title) => create(title, { notes: 'x'.repeat(1900) })),
  );
  await leaveFree(2000);
  expect(await shift.outbox.discard(queued[1])).toBe(true);
  expect(await tablet.counts()).toEqual({ ana: [0, 2] });
  await leaveFree(Infinity);
  await shift.queue(create('D'));
  shift.lock();
  await tablet.carry();
  expect(await written()).toEqual(['ana: A', 'ana: C', 'ana: D']);
});

test('a device with not a byte free still carries and unlocks, and knows what the server may have', async () => {
  const { tablet, ana, bo, create, withHistory, leaveFree, written } = await crampedDepot();
  (await withHistory(bo, 20_000)).lock();
  const shift = await withHistory(ana, 20_000);
  await shift.queue(create('Mast'));
  shift.lock();
  await leaveFree(0);
  await tablet.carry((url, init) =>
    url.endsWith('/parcels') ? tablet.wire(url, init).then(lost) : tablet.wire(url, init),
  );
  expect(await written()).toEqual(['bo: Pole', 'ana: Pole', 'ana: Mast']);
  await leaveFree(0);
  expect((await (await tablet.unlock(ana.id)).entries()).map(awaitsAnswer)).toEqual([true]);
});

test('with nothing to shed, no PIN is tried that cannot be counted, and a right one that was counted opens', async () => {
  const { tablet, ana, leave, leaveFree } = await crampedDepot();
  await leave(ana);
  await leaveFree(0);
  for (const pin of ['000000', usualPin])
    await expect(tryPin(tablet.database, ana.id, pin)).rejects.toSatisfy(isStorageFull);

  await leaveFree(Infinity);
  const fillingUp = {
    transact: (...given) => tablet.database.transact(...given).finally(() => leaveFree(0)),
  };
  expect(await tryPin(fillingUp, ana.id, usualPin)).toBeDefined();
  expect(await findPerson(tablet.database, ana.id)).toMatchObject({ failures: 1 });
});
