import { describe, expect, test } from 'vitest';
import { result } from '@/api/database';
import { openDeviceDatabase } from './device-database';
import { createDictionaryStore } from './dictionary-store';
import { createOutbox } from './outbox';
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
  const ticket = await reads.claim(await reads.ticket(), ann);
  await reads.keep(ticket, read('first'));
  await (
    await dictionaries.beginRead('gender')
  )(read('first'));
  await outbox.add('ann', [change]);

  const held = async () => ({
    reads: (await reads.restore('ann')).map(({ data }) => data),
    gender: (await dictionaries.all()).get('gender')?.data,
    unsent: (await outbox.list('ann')).entries.length,
  });
  return { name, reads, dictionaries, outbox, ticket, held };
}

describe('what was read is wiped, with reads still under way, and the outbox stays', () => {
  test.for([
    ['on signing out', ({ reads }) => reads.wipe()],
    ['on new rights', ({ reads, ticket }) => reads.claim(ticket, { ...ann, rightsVersion: '2' })],
    ['on another sign-in', ({ reads, ticket }) => reads.claim(ticket, { ...ann, signInId: 'bo' })],
  ])('%s', async ([, wipe]) => {
    const device = await inUse();
    const keepDictionary = await device.dictionaries.beginRead('gender');
    await wipe(device);
    await device.reads.keep(device.ticket, read('late'));
    await keepDictionary(read('late'));
    expect(await device.held()).toEqual({ reads: [], gender: undefined, unsent: 1 });
  });
});

test('the same sign-in with the same rights keeps everything, and shows no other its reads', async () => {
  const { reads, ticket, held } = await inUse();
  await reads.claim(ticket, ann);
  await reads.wipe('ann');
  expect(await held()).toEqual({ reads: ['first'], gender: 'first', unsent: 1 });
  expect(await reads.restore('bo')).toEqual([]);
});

test('a slow tab’s word of older rights wipes nothing', async () => {
  const { reads, ticket, held } = await inUse();
  await reads.keep(await reads.claim(ticket, { ...ann, rightsVersion: '2' }), read('second'));
  await reads.claim(ticket, ann);
  expect((await held()).reads).toEqual(['second']);
});

test('list pages beyond the latest 200 reads go, and other reads stay', async () => {
  const { reads, ticket, held } = await inUse();
  const pages = Array.from({ length: 200 }, (_, at) => read(`page ${at}`, at + 1));
  await reads.keep(ticket, ...pages, { ...read('account'), key: ['me'] });
  expect((await held()).reads).toEqual([...pages.map(({ data }) => data).toReversed(), 'account']);
});

test('the pages that go are those stored first, though the clock was set back since', async () => {
  const { reads, ticket, held } = await inUse();
  await reads.keep(ticket, ...Array.from({ length: 200 }, (_, at) => read(`page ${at}`, 1000)));
  await reads.keep(ticket, read('latest', 1));
  expect((await held()).reads[0]).toBe('latest');
});

test('a start does not load the images', async () => {
  const { reads, ticket, held } = await inUse();
  await reads.keep(ticket, { ...read('pixels'), key: ['images', '1'] });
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
  await result(indexedDB.deleteDatabase(name));
  await outbox.add('ann', [change, change]);
  expect(await held()).toEqual({ reads: [], gender: undefined, unsent: 2 });
});

test('changes are queued all or none', async () => {
  const { outbox, held } = await inUse();
  const unstorable = { ...change, body: { file: () => {} } };
  await expect(outbox.add('ann', [change, unstorable])).rejects.toMatchObject({ name: 'DataCloneError' });
  expect((await held()).unsent).toBe(1);
});
