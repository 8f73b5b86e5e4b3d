import { describe, expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { departmentApi } from '#contract/departments';
import { roleApi } from '#contract/roles';
import { dataScopes } from '#contract/roles';
import { flatten } from '#contract/tree';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';

const perms = [
  ...['query', 'add', 'edit', 'delete', 'reset-password'].map((action) => `sys:user:${action}`),
  ...['query', 'add', 'edit', 'delete'].map((action) => `sys:dept:${action}`),
];

/** North has a Site below it, South stands beside it, and the manager works in North. */
async function organisation(dataScope = dataScopes.departmentAndBelow) {
  const stage = await scene();
  const north = await stage.newDepartment('North');
  const site = await stage.newDepartment('Site', north);
  const south = await stage.newDepartment('South');
  const people = {
    nora: await stage.newUser('nora', { deptId: north }),
    sid: await stage.newUser('sid', { deptId: site }),
    sue: await stage.newUser('sue', { deptId: south }),
    chief: await stage.newUser('chief', { deptId: north, roleIds: [stage.roles.root] }),
  };
  const manager = await stage.signedIn({ username: 'manager', perms, deptId: north, dataScope });
  const hire = (fields) =>
    manager.call(userApi.create, {
      body: { username: 'hire', nickname: 'hire', deptId: north, roleIds: [stage.roles.staff], ...fields },
    });
  return { ...stage, ...people, north, site, south, manager, hire };
}

const sorted = (rows, field) => rows.map((row) => row[field]).toSorted((a, b) => a.localeCompare(b));
const refusedAt = (field) => ({ status: 403, data: { fields: { [field]: expect.any(String) } } });

async function statusesOfTouching(caller, id) {
  const answers = [
    await caller.call(userApi.update, { params: { id }, body: { nickname: 'Changed' } }),
    await caller.call(userApi.setStatus, { params: { id }, query: { status: 0 } }),
    await caller.call(userApi.resetPassword, { params: { id }, body: { password: 'set by somebody else' } }),
    await caller.call(userApi.remove, { params: { ids: id } }),
  ];
  return [...new Set(answers.map((answer) => answer.status))];
}

describe('data scope', () => {
  test.each([
    ['everything', ['hire', 'manager', 'nora', 'sid', 'sue'], ['HQ', 'North', 'Site', 'South']],
    ['departmentAndBelow', ['hire', 'manager', 'nora', 'sid'], ['North', 'Site']],
    ['department', ['hire', 'manager', 'nora'], ['North']],
    ['self', ['hire', 'manager'], ['North']],
  ])('%s limits lists, options and sync alike', async (scope, users, departments) => {
    const { manager, hire } = await organisation(dataScopes[scope]);
    await hire();

    expect(sorted((await manager.must(userApi.page)).list, 'username')).toEqual(users);
    expect(sorted(await manager.must(userApi.options), 'label')).toEqual(users);
    expect(sorted((await manager.must(userApi.sync)).rows, 'username')).toEqual(users);
    expect(sorted(flatten(await manager.must(departmentApi.tree)), 'name')).toEqual(departments);
    expect(sorted(flatten(await manager.must(departmentApi.options)), 'label')).toEqual(departments);
    expect(sorted((await manager.must(departmentApi.sync)).rows, 'name')).toEqual(departments);
  });

  test('limits what is done to users by id, and where they are put', async () => {
    const { manager, hire, sid, sue, chief, south } = await organisation();
    for (const id of [sue, chief]) {
      expect(await manager.call(userApi.form, { params: { id } })).toMatchObject({ status: 403, data: null });
      expect(await statusesOfTouching(manager, id)).toEqual([403]);
    }
    for (const deptId of [south, null]) {
      expect(await hire({ deptId })).toMatchObject(refusedAt('deptId'));
      expect(await manager.call(userApi.update, { params: { id: sid }, body: { deptId } })).toMatchObject(
        refusedAt('deptId'),
      );
    }
    expect(await statusesOfTouching(manager, sid)).toEqual([200]);
  });

  test('limits what is done to departments', async () => {
    const { manager, north, site, south } = await organisation();
    const update = (id, body) => manager.call(departmentApi.update, { params: { id }, body });

    expect(await update(south, { parentId: north })).toMatchObject({ status: 403 });
    expect(await manager.call(departmentApi.remove, { params: { ids: south } })).toMatchObject({
      status: 403,
    });
    for (const parentId of [south, '0'])
      expect(await update(site, { parentId })).toMatchObject(refusedAt('parentId'));
    expect(await update(north, { parentId: '0', name: 'Far north' })).toMatchObject({ status: 200 });
  });

  test('keeps a delete from reaching departments out of sight', async () => {
    const { manager, north, newDepartment } = await organisation(dataScopes.self);
    const { id } = await manager.must(departmentApi.create, {
      body: { parentId: north, name: 'Mine', code: 'M' },
    });
    await newDepartment('Theirs', id);
    expect(await manager.call(departmentApi.remove, { params: { ids: id } })).toMatchObject({ status: 403 });
  });
});

describe('rights', () => {
  test('cannot be granted by, nor their holders touched by, someone who lacks them', async () => {
    const { server, manager, hire, roles, north } = await organisation();
    const stronger = await server.addUser({
      username: 'a',
      deptId: north,
      perms: ['sys:dict:add'],
      dataScope: 4,
    });
    const wider = await server.addUser({ username: 'b', deptId: north, dataScope: dataScopes.everything });

    expect(sorted(await manager.must(roleApi.options), 'label')).toEqual(['Role of manager', 'Staff']);
    for (const roleId of [roles.root, roles.administrator, stronger.roleId, wider.roleId]) {
      const body = { roleIds: [manager.roleId, roleId] };
      expect(await hire(body)).toMatchObject(refusedAt('roleIds'));
      expect(await manager.call(userApi.update, { params: { id: manager.id }, body })).toMatchObject(
        refusedAt('roleIds'),
      );
    }
    await server.db.updateTable('roles').set({ status: 0 }).where('id', '=', stronger.roleId).execute();
    for (const { id } of [stronger, wider]) expect(await statusesOfTouching(manager, id)).toEqual([403]);
  });

  test('of a disabled role are gone at the next request', async () => {
    const { server, manager } = await organisation();
    await server.db.updateTable('roles').set({ status: 0 }).where('id', '=', manager.roleId).execute();
    expect(await manager.must(accountApi.me)).toMatchObject({ roles: [], perms: [] });
    expect(await manager.call(userApi.page)).toMatchObject({ status: 403 });
  });

  test('nobody disables or deletes themselves, and ROOT keeps a holder who can sign in', async () => {
    const { admin, roles, chief } = await organisation();
    const id = (await admin.must(accountApi.me)).userId;
    const stepDown = () => admin.call(userApi.update, { params: { id }, body: { roleIds: [roles.staff] } });

    expect((await admin.call(userApi.setStatus, { params: { id }, query: { status: 0 } })).msg).toContain(
      'your own',
    );
    expect((await admin.call(userApi.remove, { params: { ids: id } })).msg).toContain('your own');
    expect((await stepDown()).data.fields.roleIds).toContain('At least one');

    await admin.must(userApi.resetPassword, {
      params: { id: chief },
      body: { password: 'for the new chief' },
    });
    expect(await stepDown()).toMatchObject({ status: 200 });
  });

  test('two holders of ROOT cannot delete each other at the same moment', async () => {
    const { admin, roles, signedIn } = await scene();
    const rival = await signedIn({ username: 'rival' });
    await admin.must(userApi.update, { params: { id: rival.id }, body: { roleIds: [roles.root] } });
    const ids = (await admin.must(accountApi.me)).userId;

    const answers = await Promise.all([
      admin.call(userApi.remove, { params: { ids: rival.id } }),
      rival.call(userApi.remove, { params: { ids } }),
    ]);
    expect(new Set(answers.map((answer) => answer.status))).toEqual(new Set([200, 401]));
  });

  test('have a version that changes with what the user may see, and only then', async () => {
    const { server, admin, manager, newDepartment, north, site, south } = await organisation();
    const move = (id, parentId) => admin.must(departmentApi.update, { params: { id }, body: { parentId } });
    async function changedBy(act) {
      const before = await manager.must(accountApi.me);
      await act();
      return (await manager.must(accountApi.me)).rightsVersion !== before.rightsVersion;
    }
    const edit = (body) => admin.must(userApi.update, { params: { id: manager.id }, body });

    expect(await changedBy(() => edit({ nickname: 'Boss' }))).toBe(false);
    expect(await changedBy(async () => move(await newDepartment('Yard', north), site))).toBe(false);
    expect(await changedBy(() => move(north, south))).toBe(false);
    expect(await changedBy(() => move(site, south))).toBe(true);
    expect(await changedBy(() => move(site, north))).toBe(true);
    expect(await changedBy(() => edit({ deptId: south }))).toBe(true);
    expect(await changedBy(() => server.setPerms(manager.roleId, ['sys:user:query']))).toBe(true);
  });
});
