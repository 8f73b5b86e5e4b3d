import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { accountApi } from '#contract/account';
import { configApi } from '#contract/config';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { withoutCaseOrAccents as oldFold } from '#contract/fold';
import { logApi } from '#contract/logs';
import { menuApi } from '#contract/menus';
import { dataScopes, roleApi } from '#contract/roles';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { freshDatabase } from '../../../tests/support/database';
import { databaseOf } from '../../../tests/support/old-database';
import { startServer } from '../../../tests/support/server';
import { sessionOf } from '../../../tests/support/server-scene';
import { writeCursor } from '../../modules/sync/cursor';
import { connect, engineOf } from '../connect';
import { migrate, migrationNames } from '../migrate';

const twins = ['moller', 'møller', 'pat', 'pat\u200B', '\u202Asam\u202C', "o'neil", 'o’neil'];
const idOf = (text) => Buffer.from(text).toString('hex');

/** Adds a copy of a stored row with other values, and their folds as release 2.0.0 worked them out. */
function addLike(database, table, where, values) {
  const row = { ...database.prepare(`select * from ${table} where ${where}`).get(), ...values };
  for (const [column, value] of Object.entries(values))
    if (`${column}_fold` in row) row[`${column}_fold`] = oldFold(value);
  const places = Object.keys(row).map((column) => `@${column}`);
  database.prepare(`insert into ${table} values (${places.join()})`).run(row);
}

async function upgraded() {
  let cursor, hq;
  const file = await databaseOf('2.0.0', (database) => {
    const add = (table, where, values) => addLike(database, table, where, values);
    hq = database.prepare("select id from departments where code = 'HQ'").pluck().get();
    const staff = database.prepare("select id from roles where code = 'STAFF'").pluck().get();
    for (const username of twins) {
      const contacts = { mobile: '+4407700900150', email: '<pat@example.com>' };
      add('users', "username = 'admin'", { id: idOf(username), username, nickname: 'Wałęsa', ...contacts });
      database.prepare('insert into user_roles values (?, ?)').run(idOf(username), staff);
    }
    for (const code of ['Øst', 'Ost']) {
      const id = idOf(code);
      add('roles', "code = 'STAFF'", { id, code, name: code });
      add('config', 'true', { id, config_key: code });
      add('dictionaries', 'true', { id, dict_code: code });
      add('dictionary_items', 'true', { id, dict_id: idOf('Øst'), value: code });
    }
    for (const code of ['Øst', 'Ost', 'Ost\u200B'])
      add('departments', "code = 'HQ'", { id: idOf(code), code, name: code });

    const last = { username: 'gone', nickname: '曾 伟', deptId: hq, roleIds: [staff] };
    add('audit_log', "action = 'POST /user'", {
      id: 'deletion',
      action: 'DELETE /user/:ids',
      time: Date.now(),
      record_id: 'gone',
      record_name: JSON.stringify({ en: last.nickname, zh: last.nickname }),
      changes: JSON.stringify(
        Object.fromEntries(Object.entries(last).map(([field, before]) => [field, { before }])),
      ),
      search_fold: '曾 伟\nłodz',
    });
    const anchor = database.prepare('select revision, tag from revisions order by revision desc').get();
    cursor = writeCursor(anchor, `users ${dataScopes.everything},true`);
  });
  const server = await startServer({ file });
  onTestFinished(server.close);
  const { id } = await server.db
    .selectFrom('users')
    .select('id')
    .where('username', '=', 'admin')
    .executeTakeFirst();
  await server.setPassword(id, server.adminPassword);
  return { server, admin: await sessionOf(server), cursor, hq };
}

test('accounts of release 2.0.0 that now fold alike each sign in, and can be edited', async () => {
  const { server, admin } = await upgraded();
  for (const username of twins) await server.setPassword(idOf(username), `the password of ${username}`);

  for (const [typed, meant] of [
    ...twins.map((name) => [name, name]),
    ['MØLLER', 'møller'],
    ['\u202APat\u202C', 'pat'],
    ['sam', twins[4]],
  ]) {
    const session = await sessionOf(server, typed, `the password of ${meant}`);
    expect((await session.must(accountApi.me)).username).toBe(meant);
  }
  for (const username of twins) {
    const params = { id: idOf(username) };
    const form = await admin.must(userApi.form, { params });
    await admin.must(userApi.update, { params, body: { ...form, status: 0 } });
    expect(await admin.must(userApi.form, { params })).toEqual({ ...form, status: 0 });
  }

  const roster = new File(['Username,Name\nMØLLER,Mette\nmoller,Max\npat,Pat'], 'roster.csv');
  expect(await admin.must(userFileApi.import, { file: roster, query: { update: true } })).toMatchObject({
    updated: 2,
    messageList: [expect.stringContaining('More than one account')],
  });
  expect(await admin.must(userApi.form, { params: { id: idOf('møller') } })).toMatchObject({
    nickname: 'Mette',
  });
});

test('codes that now fold alike stay and can be edited, and no further one is taken', async () => {
  const { admin } = await upgraded();
  const edits = [
    { api: departmentApi, change: { sort: 9 }, further: ['Ost\u200B'] },
    { api: roleApi, change: { sort: 9 } },
    { api: configApi, change: { remark: 'Seen' } },
    { api: dictionaryApi, change: { remark: 'Seen' } },
    { api: itemApi, change: { sort: 9 } },
  ];
  for (const { api, change, further = [] } of edits) {
    for (const code of ['Øst', 'Ost', ...further]) {
      const params = { id: idOf(code), code: 'Øst' };
      const body = { ...(await admin.must(api.form, { params })), ...change };
      await admin.must(api.update, { params, body });
      expect(await admin.must(api.form, { params })).toEqual(body);
    }
  }
  const another = { body: { parentId: '0', name: 'East', code: 'øst' } };
  expect((await admin.call(departmentApi.create, another)).msg).toContain('has this code');
});

test('what was stored is found by the wider fold and by pinyin, and a device fetches the new readings', async () => {
  const { server, admin, cursor, hq } = await upgraded();
  const totalOf = async (endpoint, keywords) => (await admin.must(endpoint, { query: { keywords } })).total;
  expect(await totalOf(userApi.page, 'walesa')).toBe(twins.length);
  expect(await totalOf(userApi.page, 'lyt')).toBe(1);
  expect(await admin.must(menuApi.tree, { query: { keywords: 'yhgl' } })).toMatchObject([
    { name: '用户管理' },
  ]);
  for (const keywords of ['Łódź', '曾伟', 'zengwei', 'gone'])
    expect(await totalOf(logApi.page, keywords)).toBe(1);

  const { rows } = await admin.must(userApi.sync, { query: { cursor } });
  expect(rows).toContainEqual(
    expect.objectContaining({ pinyin: expect.objectContaining({ nickname: 'li yu tong' }) }),
  );

  const { username, password } = await server.addUser({
    username: 'manager',
    perms: ['sys:log:query'],
    deptId: hq,
    dataScope: dataScopes.department,
  });
  const manager = await sessionOf(server, username, password);
  expect((await manager.must(logApi.page, { query: { recordId: 'gone' } })).list).toMatchObject([
    { content: 'Delete user 曾 伟 (gone)' },
  ]);
  // Not listing users, the manager finds an old entry by its record's name, and not by its values.
  for (const [keywords, total] of [
    ['曾 伟', 1],
    ['lodz', 0],
  ])
    expect(await manager.must(logApi.page, { query: { recordId: 'gone', keywords } })).toMatchObject({
      total,
    });
});

test("a team's own folds are widened too, except where its table holds them unique", async () => {
  const { location, drop } = await freshDatabase();
  const db = await connect(location);
  onTestFinished(() => db.destroy().then(drop));
  await migrate(db, engineOf(location), { only: migrationNames.slice(0, 5) });
  await sql`create table app_vans (id text primary key, plate text, plate_fold text unique)`.execute(db);
  await sql`insert into app_vans values ('1', 'ØL', 'øl'), ('2', 'OL', 'ol'), ('3', 'ŁÓ', 'ło')`.execute(db);

  await migrate(db, engineOf(location));
  const { rows } = await sql`select plate_fold from app_vans order by id`.execute(db);
  expect(rows).toEqual([{ plateFold: 'øl' }, { plateFold: 'ol' }, { plateFold: 'lo' }]);
});
