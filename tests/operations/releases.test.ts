import { copyFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openDatabase } from '../../server/storage';
import { awkwardText } from '../support/full-house';
import { fixtureOf, fixtureSecret, releasesWith } from '../support/releases';
import { picture } from '../support/server-scene';
import { contentsOf } from '../support/tables';
import { emptyDatabase, engines, restored, startNode } from './support';

async function copyOf(release) {
  const database = await emptyDatabase('sqlite');
  copyFileSync(fixtureOf(release, 'outpost.db'), database.location);
  return database;
}

const parsed = (tables) =>
  Object.fromEntries(
    Object.entries(tables).map(([name, rows]) => [name, rows.map((row) => JSON.parse(row))]),
  );

/** What is worked out from the rest, and anew by a release that folds text otherwise. */
const isDerived = (table, column) =>
  column.endsWith('_fold') || (table === 'changes' && column === 'revision');

/** What is now stored in another form, and is checked through the API. */
const isRepacked = (table, row) =>
  table === 'notice_recipients' || (table === 'changes' && row.resource.startsWith('my-notices '));

/** Release 2.0.0 had a row for each reader of a notice. */
const expectRepacked = (readers, rows) =>
  expect(
    Object.fromEntries(readers.map((one) => [one.id, one.readTime && Date.parse(one.readTime)])),
  ).toEqual(Object.fromEntries(rows.map((row) => [row.user_id, row.read_time])));

/** Since 2.1.0. */
async function expectRecords({ must }) {
  const { list } = await must('GET', '/records/faults/page?keywords=漏水&state=done');
  expect(list).toMatchObject([{ title: awkwardText, serial: 'S1' }]);
  expect(await must('GET', `/attachments/${list[0].photos[0]}/content`)).toHaveLength(5000);
  expect((await must('GET', `/records/faults/${list[0].id}/timeline`)).entries).toContainEqual(
    expect.objectContaining({ text: awkwardText }),
  );
}

/** Every row is there with every value that it had, and the server works on them. */
async function expectWhole(release, database) {
  const stored = parsed(await contentsOf((await copyOf(release)).location));
  await (await openDatabase(database.location)).destroy();
  const upgraded = parsed(await contentsOf(database.location));
  for (const [table, rows] of Object.entries(stored)) {
    const given = rows
      .filter((row) => !isRepacked(table, row))
      .map((row) => Object.entries(row).filter(([column]) => !isDerived(table, column)));
    expect(upgraded[table] ?? [], table).toEqual(
      expect.arrayContaining(given.map((cells) => expect.objectContaining(Object.fromEntries(cells)))),
    );
  }

  const admin = await (await startNode(database)).signIn();
  expect((await admin.must('GET', '/user/page?field=username')).list).toMatchObject([
    { username: 'admin' },
    { username: 'kim', twoFactor: 1 },
    { nickname: '李雨桐' },
  ]);
  expect(await admin.must('GET', '/dept/options')).toContainEqual(
    expect.objectContaining({ label: awkwardText }),
  );
  const [{ id, content, recipientCount }] = (await admin.must('GET', '/notices/page')).list;
  const readers = (await admin.must('GET', `/notices/${id}/readers`)).list;
  expect(readers).toHaveLength(recipientCount);
  expect(readers).toContainEqual(
    expect.objectContaining({ nickname: 'Kim Lee', readTime: expect.any(String) }),
  );
  if (stored.notice_recipients) expectRepacked(readers, stored.notice_recipients);
  if (stored.records) await expectRecords(admin);
  expect(await admin.must('GET', /\/files\/[\w-]+/.exec(content)[0])).toEqual(
    Buffer.from(await picture.arrayBuffer()),
  );
  expect((await admin.must('GET', '/logs/page')).total).toBe(stored.audit_log.length + 1);
  const routes = JSON.stringify(await admin.must('GET', '/menus/routes'));
  for (const view of ['system/device/index', 'system/api-key/index']) expect(routes).toContain(view);
  expect((await admin.must('GET', '/config/page?keywords=idle-lock')).list).toMatchObject([
    { configValue: '5' },
  ]);
}

describe.for(releasesWith('outpost.db'))('of release %s', (release) => {
  test('the database opens whole', async () => expectWhole(release, await copyOf(release)));

  test.for(engines)('the backup restores whole into %s', async (engine) =>
    expectWhole(release, await restored(fixtureOf(release, 'outpost.backup'), engine)),
  );
});

test.for(releasesWith('encrypted.backup'))(
  'the keys that release %s encrypted are read again',
  async (release) => {
    const [plain, encrypted] = [
      await restored(fixtureOf(release, 'outpost.backup'), 'sqlite'),
      await restored(fixtureOf(release, 'encrypted.backup'), 'sqlite'),
    ];
    async function keysIn({ location }) {
      const { authenticators, device_people, push_subscriptions, sealing_keys } = await contentsOf(location);
      return { authenticators, device_people, push_subscriptions, sealing_keys };
    }
    const keys = await keysIn(plain);
    expect(await keysIn(encrypted)).not.toEqual(keys);

    // With only the old secret, a start stores them unencrypted.
    await startNode({ settings: { ...encrypted.settings, OUTPOST_OLD_SECRET: fixtureSecret } });
    expect(await keysIn(encrypted)).toEqual(keys);
  },
);
