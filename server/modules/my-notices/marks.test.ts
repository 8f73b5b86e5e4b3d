import { expect, onTestFinished, test } from 'vitest';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { databaseOf } from '../../../tests/support/old-database';
import { scene, sessionOf } from '../../../tests/support/server-scene';
import { countOf } from '../../db/paging';
import { openDatabase } from '../../storage';
import { myNoticesSince } from './sync';

async function withNotices(count) {
  const stage = await scene();
  const published = async (title) => {
    const id = await stage.newNotice(title);
    await stage.admin.must(noticeApi.publish, { params: { id } });
    return id;
  };
  const kim = await stage.signedIn({ username: 'kim' });
  const ids = [];
  while (ids.length < count) ids.push(await published(String(ids.length)));
  return { ...stage, kim, ids, published };
}

const mark = (who, ids, headers?) => who.must(myNoticeApi.markRead, { params: { ids } }, { headers });

test('marks come with a cursor, page by page beside other changes, and leave no stamp', async () => {
  const { server, admin, kim, ids, published } = await withNotices(5);
  let { cursor } = await kim.must(myNoticeApi.sync);
  async function pages() {
    const found = [];
    for (let more = true; more;) {
      const page = await kim.must(myNoticeApi.sync, { query: { cursor, limit: 2 } });
      found.push([
        ...page.rows.map(({ title, isRead }) => `${title}${isRead ? ' read' : ''}`),
        ...page.removed,
      ]);
      ({ cursor, more } = page);
    }
    return found;
  }
  const stamps = () =>
    Promise.all(['changes', 'revisions'].map((table) => countOf(server.db.selectFrom(table))));
  const before = await stamps();

  await mark(admin, ids[0]);
  expect(await pages()).toEqual([[]]);
  for (const at of [3, 1, 4, 0]) await mark(kim, ids[at]);
  expect(await stamps()).toEqual(before);
  await admin.must(noticeApi.revoke, { params: { id: ids[0] } });
  await mark(kim, await published('new'));
  expect(await pages()).toEqual([
    ['new read', ids[0]],
    ['3 read', '1 read'],
    ['4 read', 'new read'],
  ]);
  expect(await pages()).toEqual([[]]);

  for (const wrong of [`${cursor}0`, `${cursor}x`])
    expect(await kim.call(myNoticeApi.sync, { query: { cursor: wrong } })).toMatchObject({ status: 409 });
});

test('people who read at once keep their own times, in one block and across two', async () => {
  const { server, admin, published } = await withNotices(0);
  const users = (await server.addUsers(66)).slice(-7);
  const ids = [await published('One'), await published('Two')];
  const start = server.clock.now();
  server.clock.advance(60_000);
  const sessions = [];
  for (const [at, id] of users.entries()) {
    await server.setPassword(id, 'a password for all');
    sessions.push(await sessionOf(server, `user000${60 + at}`, 'a password for all'));
  }
  const timeOf = (at) => new Date(start + 50_000 - at * 1001).toISOString();
  await Promise.all(sessions.map((who) => who.must(myNoticeApi.markAllRead)));
  await Promise.all(sessions.map((who, at) => mark(who, ids.join(), { [writeHeaders.madeAt]: timeOf(at) })));
  await admin.must(userApi.remove, { params: { ids: users[1] } });

  for (const id of ids) {
    const page = await admin.must(noticeApi.readers, {
      params: { id },
      query: { isRead: 1, field: 'readTime' },
    });
    expect(page).toMatchObject({ read: 6, unread: 61, total: 6 });
    expect(page.list).toMatchObject(
      [6, 5, 4, 3, 2, 0].map((at) => ({ id: users[at], readTime: timeOf(at) })),
    );
  }
});

test('whoever takes the place of a deleted user gets none of their notices', async () => {
  const { admin, kim, ids, signedIn } = await withNotices(1);
  await mark(kim, ids[0]);
  await admin.must(userApi.remove, { params: { ids: kim.id } });
  const lee = await signedIn({ username: 'lee' });

  expect((await lee.must(myNoticeApi.page)).list).toEqual([]);
  expect(await admin.must(noticeApi.readers, { params: { id: ids[0] } })).toMatchObject({
    read: 0,
    unread: 1,
    total: 1,
  });
});

test('a device with a cursor of 2.0.0 gets the marks that it may have missed', async () => {
  let reader;
  const db = await openDatabase(
    await databaseOf('2.0.0', (old) => {
      reader = old.prepare('select user_id as id from notice_recipients where read_time is not null').get();
    }),
  );
  onTestFinished(() => db.destroy());
  const since = (cursor) => myNoticesSince(db, reader.id, { cursor, limit: 10 });

  const caughtUp = await since((await since(undefined)).cursor.replace(/~.*/, ''));
  expect(caughtUp.rows).toMatchObject([{ title: '停电', isRead: 1 }]);
  expect((await since(caughtUp.cursor)).rows).toEqual([]);
});
