import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codes } from '#contract/codes';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { dataScopes } from '#contract/roles';
import { flatten } from '#contract/tree';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';

/** Keeps a copy of one collection the way a device does. */
function device(caller, endpoint, limit) {
  const rows = new Map();
  let cursor;
  async function step() {
    const { status, data } = await caller.call(endpoint, { query: { cursor, limit } });
    if (status === 409) {
      rows.clear();
      cursor = undefined;
      return step();
    }
    for (const row of data.rows) rows.set(row.id, row);
    for (const id of data.removed) rows.delete(id);
    cursor = data.cursor;
    return data;
  }
  async function catchUp() {
    while ((await step()).more);
    return rows;
  }
  return { step, catchUp };
}

const byId = (rows) => new Map(rows.map(({ children, ...row }) => [row.id, row]));
const refused = { status: 409, code: codes.conflict };

test('a first download skips old deletions, and learns of those made while it runs', async () => {
  const { server, admin } = await scene();
  const ids = await server.addUsers(9);
  await admin.must(userApi.remove, { params: { ids: ids.slice(0, 3).join() } });
  const copy = device(admin, userApi.sync, 3);

  const first = await copy.step();
  expect(first).toMatchObject({ removed: [], more: true, total: 7 });
  expect(first.rows.map((row) => row.id)).toContain(ids[3]);

  await admin.must(userApi.remove, { params: { ids: `${ids[3]},${ids[8]}` } });
  await admin.must(userApi.update, { params: { id: ids[4] }, body: { nickname: 'Changed' } });
  await server.restart();
  expect(await copy.catchUp()).toEqual(byId((await admin.must(userApi.page)).list));
});

test('the total of a download counts holders of ROOT only for those who see them', async () => {
  const { admin, signedIn } = await scene();
  const lee = await signedIn({ username: 'lee', perms: ['sys:user:query'] });
  expect(await admin.must(userApi.sync)).toMatchObject({ total: 2 });
  expect(await lee.must(userApi.sync)).toMatchObject({ rows: [{ username: 'lee' }], total: 1 });
});

test('among thousands of users, one edit or delete costs one small answer', async () => {
  const { server, admin } = await scene();
  const [edited, deleted] = await server.addUsers(2000);
  const copy = device(admin, userApi.sync);
  expect((await copy.catchUp()).size).toBe(2001);

  await admin.must(userApi.update, { params: { id: edited }, body: { nickname: 'Changed' } });
  await admin.must(userApi.remove, { params: { ids: deleted } });
  const answer = await copy.step();
  expect(answer).toMatchObject({
    rows: [{ id: edited, nickname: 'Changed' }],
    removed: [deleted],
    more: false,
  });
  expect(JSON.stringify(answer).length).toBeLessThan(1000);
  expect(await copy.step()).toEqual({
    rows: [],
    removed: [],
    cursor: answer.cursor,
    more: false,
    scope: answer.scope,
  });
});

test('items come again when their dictionary changes its code, and go when it does', async () => {
  const { admin, newDictionary, newItem } = await scene();
  const id = await newDictionary('size');
  const item = await newItem('size', 'L');
  const copy = device(admin, itemApi.sync);
  await copy.catchUp();

  await admin.must(dictionaryApi.update, { params: { id }, body: { dictCode: 'fit' } });
  expect((await copy.step()).rows).toMatchObject([{ id: item, dictCode: 'fit' }]);
  await admin.must(dictionaryApi.remove, { params: { ids: id } });
  expect((await copy.step()).removed).toEqual([item]);
});

test('a cursor from another database, collection or history is refused', async () => {
  const [here, there] = [await scene(), await scene()];
  const sync = (cursor) => here.admin.call(userApi.sync, { query: { cursor } });
  expect(await sync((await there.admin.must(userApi.sync)).cursor)).toMatchObject(refused);
  expect(await sync((await here.admin.must(departmentApi.sync)).cursor)).toMatchObject(refused);
  expect(await sync('nonsense')).toMatchObject(refused);

  await here.newUser('lost');
  const { cursor } = (await sync()).data;
  // As after restoring a backup: the last revision is gone, and its number is then used again.
  await here.server.db.deleteFrom('revisions').where('revision', '>', 1).execute();
  expect(await sync(cursor)).toMatchObject(refused);
  await here.newUser('other');
  expect(await sync(cursor)).toMatchObject(refused);
});

test('a copy that catches up equals the list, whatever was edited, moved or deleted meanwhile', async () => {
  const { server, admin, signedIn, roles, newDepartment } = await scene();
  const home = await newDepartment('Home');
  const perms = ['sys:user:query', 'sys:dept:query'];
  const manager = await signedIn({
    username: 'manager',
    perms,
    deptId: home,
    dataScope: dataScopes.departmentAndBelow,
  });
  const copies = [admin, manager].map((caller) => ({
    caller,
    users: device(caller, userApi.sync, 2),
    departments: device(caller, departmentApi.sync, 2),
  }));
  const departments = [home];
  const users = await server.addUsers(3);
  const recent = (ids, n) => ids.at(-1 - (n % Math.min(ids.length, 4)));
  const department = (n) => (n % 3 === 0 ? home : recent(departments, n));
  const fresh = () => crypto.randomUUID();
  const editUser = (n, body) => admin.call(userApi.update, { params: { id: recent(users, n) }, body });
  const editDepartment = (n, body) =>
    admin.call(departmentApi.update, { params: { id: department(n) }, body });
  const keep = (ids, { status, data }) => status === 200 && ids.push(data.id);

  const actions = [
    async (n) =>
      keep(
        departments,
        await admin.call(departmentApi.create, {
          body: { parentId: department(n), name: 'D', code: fresh() },
        }),
      ),
    async (n) =>
      keep(
        users,
        await admin.call(userApi.create, {
          body: { username: fresh(), nickname: 'U', deptId: department(n), roleIds: [roles.staff] },
        }),
      ),
    (n, m) => editDepartment(n, { name: `D${m}` }),
    (n, m) => editDepartment(n, { parentId: m % 2 ? department(m) : '0' }),
    (n) => admin.call(departmentApi.remove, { params: { ids: department(n) } }),
    (n, m) => editUser(n, { deptId: department(m) }),
    (n, m) => editUser(n, { roleIds: [m % 3 ? roles.staff : roles.root] }),
    (n) => admin.call(userApi.remove, { params: { ids: recent(users, n) } }),
    (n) => copies[n % 2].users.step(),
    (n) => copies[n % 2].departments.step(),
  ];
  const steps = fc.array(fc.tuple(fc.nat(actions.length - 1), fc.nat(11), fc.nat(11)), { minLength: 5 });

  const converges = async (script) => {
    for (const [action, n, m] of script) await actions[action](n, m);
    for (const copy of copies) {
      const page = await copy.caller.must(userApi.page, { query: { pageSize: 1000 } });
      expect(await copy.users.catchUp()).toEqual(byId(page.list));
      expect(await copy.departments.catchUp()).toEqual(
        byId(flatten(await copy.caller.must(departmentApi.tree))),
      );
    }
  };
  // The runs share one database, so a shrunken script would not start from the same state.
  await fc.assert(fc.asyncProperty(fc.noBias(steps), converges), {
    seed: 7,
    numRuns: 30,
    endOnFailure: true,
  });
});
