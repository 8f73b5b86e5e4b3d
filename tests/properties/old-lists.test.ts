import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { byId } from '../support/device/device';
import { lost } from '../support/device/link';
import { deviceScene } from '../support/device/scene';
import { fixtureOf } from '../support/releases';

// Release 2.0.0 stored each row of a list as an entry of its own. tests/e2e/releases.spec.ts opens its whole storage.

const { storage } = JSON.parse(readFileSync(fixtureOf('2.0.0', 'browser.json'), 'utf8'));
const recordsOf = (name) => storage.indexedDB[0].stores.find((store) => store.name === name).records;
const oldHead = recordsOf('keyval').find(({ key }) => key === 'snapshot:users').value;
const fromFixture = recordsOf('rows').flatMap(({ value }) =>
  value?.resource === 'users' && value.row ? value : [],
);

/** The fixture's users, and enough others for three chunks. Some of those have been removed. */
const entries = [
  ...fromFixture,
  ...Array.from({ length: 1100 }, (_, at) => {
    const id = `more ${at}`;
    return { resource: 'users', id, arrival: oldHead.arrival + 1 + at, ...(at % 10 > 0 && { row: { id } }) };
  }),
];
const rows = byId(entries.flatMap(({ row }) => row ?? []));

async function leftByOldRelease() {
  const stage = await deviceScene();
  const { database } = stage.device;
  const storeOldCopy = () =>
    database.transact(['keyval', 'rows'], 'readwrite', (store) =>
      Promise.all([
        store('keyval').put({ ...oldHead, arrival: entries.at(-1).arrival }, 'snapshot:users'),
        ...entries.map((entry) => store('rows').put(entry)),
      ]),
    );
  await storeOldCopy();
  const oldEntries = () =>
    database.transact(['rows'], 'readonly', (store) => store('rows').index('arrival').count());
  return { ...stage, storeOldCopy, oldEntries };
}

test('the old rows are converted offline, and the next sync goes on from their cursor', async () => {
  const { device, oldEntries, queue, hire } = await leftByOldRelease();
  const queued = await queue(hire('kim'));
  expect(fromFixture).toHaveLength(3);
  expect(byId((await device.stored('users')).rows)).toEqual(rows);

  const link = vi.fn(lost);
  await device
    .connect(link)
    .pull('users')
    .catch(() => undefined);
  const stored = await device.stored('users');
  expect(stored.head).toMatchObject({
    state: 'complete',
    total: 993,
    chunks: [1, 2, 3],
    isOldFormat: undefined,
  });
  expect(byId(stored.rows)).toEqual(rows);
  expect(await oldEntries()).toBe(0);
  expect(link.mock.calls[0][0]).toContain(`cursor=${oldHead.cursor}&`);
  expect(await device.entries()).toEqual(queued);
});

test('a disk that fills up during the conversion leaves the old copy whole and in use', async () => {
  const { device, oldEntries } = await leftByOldRelease();
  const put = Reflect.get(IDBObjectStore.prototype, 'put');
  const spy = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (value, key) {
    if (value.id === 'content 3') throw new DOMException('Full', 'QuotaExceededError');
    return put.call(this, value, key);
  });
  const tab = device.openTab(['users'], lost);
  onTestFinished(() => {
    tab.close();
    spy.mockRestore();
  });
  await tab.refresh();

  expect(tab.facts().trouble).toBe('storageFull');
  expect(byId(await tab.read('users'))).toEqual(rows);
  expect(await oldEntries()).toBe(entries.length);
});

test('a copy that an old tab has downloaded again since is cleared away', async () => {
  const { device, oldEntries, storeOldCopy } = await leftByOldRelease();
  await device.snapshots.convertOldCopy('users');
  await storeOldCopy();
  await device
    .connect(lost)
    .pull('users')
    .catch(() => undefined);

  expect(await oldEntries()).toBe(0);
  expect(byId((await device.stored('users')).rows)).toEqual(rows);
});

test.for([true, false])(
  'a change of rights that keeps the list: %s, does so for an old copy too',
  async (isKept) => {
    const { device } = await leftByOldRelease();
    const next = { signInId: (await device.vault.read()).signInId, rightsVersion: 'new' };
    await device.storedReads.setOwner(await device.storedReads.token(), next, () => isKept);
    expect(byId((await device.stored('users')).rows)).toEqual(isKept ? rows : {});
  },
);
