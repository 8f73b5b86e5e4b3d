import { deleteDB } from 'idb';
import { describe, expect, test } from 'vitest';
import { openDeviceDatabase } from './device-database';
import { createDictionaryStore } from './dictionary-store';
import { createOutbox } from './outbox/outbox';
import { createStoredReads } from './stored-reads';

const ann = { signInId: 'ann', rightsVersion: '1' };
const change = { resource: 'users', recordId: '1', action: 'create', needs: [] };
const read = (data, at = 0) => ({ key: ['users', 'page', data], data, seen: 0, at });

/** A device that holds a read, a dictionary and an unsent change of Ann's. */
async function inUse() {
  const name = crypto.randomUUID();
  const database = openDeviceDatabase(name);
  const reads = createStoredReads(database);
  const dictionaries = createDictionaryStore(database);
  const outbox = createOutbox(database, () => {});
  const token = await reads.setOwner(await reads.token(), ann);
  await reads.keep(token, read('first'));
  await (
    await dictionaries.beginRead('gender')
  )(read('first'));
  await outbox.add('ann', [change]);

  const held = async () => ({
    reads: (await reads.restore('ann')).map(({ data }) => data),
    gender: (await dictionaries.all()).get('gender')?.data,
    unsent: (await outbox.list('ann')).entries.length,
  });
  return { name, reads, dictionaries, outbox, token, held };
}

describe('what was read is wiped, with reads still under way, and the outbox stays', () => {
  test.for([
    ['on signing out', ({ reads }) => reads.wipe()],
    ['on new rights', ({ reads, token }) => reads.setOwner(token, { ...ann, rightsVersion: '2' })],
    ['on another sign-in', ({ reads, token }) => reads.setOwner(token, { ...ann, signInId: 'bo' })],
  ])('%s', async ([, wipe]) => {
    const device = await inUse();
    const keepDictionary = await device.dictionaries.beginRead('gender');
    await wipe(device);
    await device.reads.keep(device.token, read('late'));
    await keepDictionary(read('late'));
    expect(await device.held()).toEqual({ reads: [], gender: undefined, unsent: 1 });
  });
});

test('the same sign-in with the same rights keeps everything, and shows no other its reads', async () => {
  const { reads, token, held } = await inUse();
  await reads.setOwner(token, ann);
  await reads.wipe('ann');
  expect(await held()).toEqual({ reads: ['first'], gender: 'first', unsent: 1 });
  expect(await reads.restore('bo')).toEqual([]);
});

test('a slow tab’s word of older rights wipes nothing', async () => {
  const { reads, token, held } = await inUse();
  await reads.keep(await reads.setOwner(token, { ...ann, rightsVersion: '2' }), read('second'));
  await reads.setOwner(token, ann);
  expect((await held()).reads).toEqual(['second']);
});

test('list pages beyond the latest 200 reads go, and other reads stay', async () => {
  const { reads, token, held } = await inUse();
  const pages = Array.from({ length: 200 }, (_, at) => read(`page ${at}`, at + 1));
  await reads.keep(token, ...pages, { ...read('account'), key: ['me'] });
  expect((await held()).reads).toEqual([...pages.map(({ data }) => data).toReversed(), 'account']);
});

test('the pages that go are those stored first, though the clock was set back since', async () => {
  const { reads, token, held } = await inUse();
  await reads.keep(token, ...Array.from({ length: 200 }, (_, at) => read(`page ${at}`, 1000)));
  await reads.keep(token, read('latest', 1));
  expect((await held()).reads[0]).toBe('latest');
});

test('a start does not load the images', async () => {
  const { reads, token, held } = await inUse();
  await reads.keep(token, { ...read('pixels'), key: ['images', '1'] });
  expect((await held()).reads).toEqual(['first']);
  expect(await reads.find(['images', '1'])).toMatchObject({ data: 'pixels' });
});

test('after a push, the old dictionary serves until a read begun after the push arrives', async () => {
  const { dictionaries, held } = await inUse();
  const keepEarlier = await dictionaries.beginRead('gender');
  await dictionaries.invalidate('gender');
  const keepLater = await dictionaries.beginRead('gender');

  await keepEarlier(read('stale'));
  expect((await held()).gender).toBe('first');
  await keepLater(read('fresh'));
  expect((await held()).gender).toBe('fresh');
});

test('a database that was deleted under the page opens again, empty', async () => {
  const { name, outbox, held } = await inUse();
  await deleteDB(name);
  await outbox.add('ann', [change, change]);
  expect(await held()).toEqual({ reads: [], gender: undefined, unsent: 2 });
});

test('changes are queued all or none', async () => {
  const { outbox, held } = await inUse();
  const unstorable = { ...change, body: { file: () => {} } };
  await expect(outbox.add('ann', [change, unstorable])).rejects.toMatchObject({ name: 'DataCloneError' });
  expect((await held()).unsent).toBe(1);
});
