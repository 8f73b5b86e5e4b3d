import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { userApi } from '#contract/users';
import { createLists } from '@/offline/lists/lists';
import { createReplica } from '@/offline/replica';
import { users } from '../support/device/changes';
import { keeping } from '../support/device/device';
import { deviceScene } from '../support/device/scene';

test.for([
  [200_000, 'partial'],
  [200_001, 'too-large'],
])('the first page of a list of %i rows leaves it %s', async ([total, state]) => {
  const { device } = await deviceScene();
  const page = { rows: [{ id: '1' }], removed: [], cursor: 'next', more: true, total };
  await device.snapshots.append('users', await device.snapshots.beginSync('users'), page);
  expect((await device.stored('users')).head).toMatchObject({ state, total });
});

test('a list leaves the device with the row that takes it past the limit, and is back when that goes', async () => {
  const limit = vi.spyOn(limits, 'rowsOnDevice', 'get').mockReturnValue(5);
  onTestFinished(() => limit.mockRestore());
  const { server, admin, device, wire } = await deviceScene();
  const link = vi.fn(wire);
  async function pulled() {
    // A pull in the same millisecond as the last would count as done.
    await expect.poll(Date.now).toBeGreaterThan((await device.stored('users')).head?.at ?? 0);
    await device.connect(link).pull('users');
    const { head, rows } = await device.stored('users');
    return [head.state, head.total, rows.length];
  }

  await server.addUsers(4);
  expect(await pulled()).toEqual(['complete', 5, 5]);
  const [last] = await server.addUsers(1);
  expect(await pulled()).toEqual(['too-large', 6, 0]);

  link.mockClear();
  expect(await pulled()).toEqual(['too-large', 6, 0]);
  expect(link.mock.calls.map(([url]) => url)).toEqual([expect.stringMatching(/limit=1$/)]);

  await admin.must(userApi.remove, { params: { ids: last } });
  expect(await pulled()).toEqual(['complete', 5, 5]);
});

/** A device with three chunks of users, and the lists of any number of tabs on it. */
async function withManyUsers() {
  const stage = await deviceScene();
  const { device } = stage;
  const ids = await stage.server.addUsers(1200);
  await device.pull('users');

  async function openLists() {
    const closing = new AbortController();
    onTestFinished(() => closing.abort());
    const replica = createReplica({ ...device, resources: keeping(['users']) });
    await replica.reload();
    return { ...createLists({ ...device, replica }, closing.signal), replica };
  }
  return { ...stage, ids, openLists };
}

test('a tab holds a large list only while a page uses it, and finds a record without it', async () => {
  const { ids, openLists, queue } = await withManyUsers();
  const lists = await openLists();
  const [row] = await lists.find('users', { ids: new Set([ids[700]]) });
  await queue(users.edit(row, { nickname: 'Needle' }));
  await lists.replica.reload();
  expect(await lists.find('users', { test: ({ nickname }) => nickname === 'Needle' })).toMatchObject([
    { id: ids[700], saved: row },
  ]);
  expect(await lists.find('users', { test: ({ nickname }) => nickname === row.nickname })).toEqual([]);
  expect(lists.inMemory()).toEqual([]);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { release } = lists.hold('users');
  expect(await lists.ask('users', (list) => list.counts('status'))).toMatchObject({ total: 1201 });
  vi.advanceTimersByTime(60_000);
  expect(lists.inMemory()).toEqual(['users']);
  release();
  vi.advanceTimersByTime(10_000);
  expect(lists.inMemory()).toEqual([]);
});

test('the page last shown is there before the list is read, without unsent changes or what has gone since', async () => {
  const { admin, device, openLists, queue } = await withManyUsers();
  const first = await openLists();
  const query = { pageNum: 1, pageSize: 3, field: 'username', direction: 'DESC' };
  const show = () =>
    first.ask('users', async (list, head) => {
      const page = await list.page(query, { searched: () => [], filter: () => () => true });
      await first.rememberPage('users', 'top', page, head);
      return page.list;
    });
  const [queued, renamed, deleted] = await show();
  await queue(users.edit(queued, { nickname: 'Unsent' }));
  await first.replica.reload();
  expect((await show())[0].nickname).toBe('Unsent');

  await admin.must(userApi.update, { params: renamed, body: { nickname: 'Renamed' } });
  await admin.must(userApi.remove, { params: { ids: deleted.id } });
  await device.pull('users');

  const next = await openLists();
  next.hold('users');
  expect(await next.shownPages('users')).toMatchObject([
    { query: 'top', total: 1200, list: [queued, { id: renamed.id, nickname: 'Renamed' }] },
  ]);
});

test('a list that has lost a chunk is downloaded again', async () => {
  const { device } = await withManyUsers();
  await device.snapshots.write('users', (log) => log.deleteChunk(2));
  const tab = device.openTab(['users']);
  onTestFinished(() => tab.close());
  await expect.poll(() => tab.shown('users').length).toBe(1201);
  await expect.poll(() => tab.facts().trouble).toBeNull();
});
