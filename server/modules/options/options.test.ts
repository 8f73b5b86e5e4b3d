import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { optionApi } from '#contract/options';
import { dataScopes, roleApi } from '#contract/roles';
import { flatten } from '#contract/tree';
import { userApi } from '#contract/users';
import { databaseOf } from '../../../tests/support/old-database';
import { designType, faultReports } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { withStorage } from '../../storage';

/** Returns the function that asks what has changed since it was last called. */
async function follow(session, endpoint) {
  let { cursor } = await session.must(endpoint);
  return async () => {
    const { rows, removed, cursor: next } = await session.must(endpoint, { query: { cursor } });
    cursor = next;
    return { rows, removed };
  };
}

const nothing = { rows: [], removed: [] };

test.for(Object.keys(dataScopes))('with the scope %s, the lists hold what the options do', async (scope) => {
  const { admin, signedIn, newDepartment, newUser } = await scene();
  const north = await newDepartment('北区');
  const [site, south] = [await newDepartment('Site', north), await newDepartment('South')];
  const closed = await newDepartment('Closed', north);
  await admin.must(departmentApi.update, { params: { id: closed }, body: { status: 0 } });
  await newUser('zhang', { nickname: '张伟', deptId: north, mobile: '13800000000' });
  await newUser('below', { deptId: site });
  await newUser('beside', { deptId: south });
  await newUser('disabled', { deptId: north, status: 0 });
  const kim = await signedIn({ username: 'kim', deptId: north, dataScope: dataScopes[scope] });

  const people = (await kim.must(userApi.options)).map(({ value, label, pinyin, ...rest }) => ({
    id: value,
    nickname: label,
    pinyin: pinyin && { nickname: pinyin.label },
    ...rest,
  }));
  expect(new Set((await kim.must(optionApi.people)).rows)).toEqual(new Set(people));

  const departments = flatten(await kim.must(departmentApi.options)).map(({ value, label, pinyin }) => ({
    id: value,
    name: label,
    pinyin: pinyin && { name: pinyin.label },
    parentId: expect.any(String),
    sort: expect.any(Number),
  }));
  expect(new Set((await kim.must(optionApi.departments)).rows)).toEqual(new Set(departments));
});

test('an edit of a user costs one row, or none if the list does not show what changed', async () => {
  const { admin, signedIn, newUser, newRole, newDepartment, roles } = await scene();
  const [role, deptId] = [await newRole('crew'), await newDepartment('North')];
  const id = await newUser('ana', { roleIds: [role], deptId });
  const changes = await follow(await signedIn({ username: 'kim' }), optionApi.people);
  const edit = (body) => admin.must(userApi.update, { params: { id }, body }).then(changes);
  const gone = { rows: [], removed: [id] };

  expect(await edit({ mobile: '13800000000' })).toEqual(nothing);
  await admin.must(roleApi.update, { params: { id: role }, body: { name: 'Field crew' } });
  expect(await changes()).toEqual(nothing);

  expect((await edit({ nickname: 'Ana Silva' })).rows).toMatchObject([{ id, nickname: 'Ana Silva' }]);
  await admin.must(departmentApi.update, { params: { id: deptId }, body: { name: 'Far North' } });
  expect((await changes()).rows).toMatchObject([{ id, deptName: 'Far North' }]);
  expect((await edit({ deptId: null })).rows).toMatchObject([{ id, deptId: null }]);

  expect(await edit({ status: 0 })).toEqual(gone);
  expect((await edit({ status: 1 })).rows).toMatchObject([{ id }]);
  // Holders of ROOT are seen only by each other.
  expect(await edit({ roleIds: [roles.root] })).toEqual(gone);
  expect((await edit({ roleIds: [role] })).rows).toMatchObject([{ id }]);
  await admin.must(userApi.remove, { params: { ids: id } });
  expect(await changes()).toEqual(gone);
});

test('a department’s option follows its edits, and goes with the department above it', async () => {
  const { admin, signedIn, newDepartment } = await scene();
  const changes = await follow(await signedIn({ username: 'kim' }), optionApi.departments);
  const north = await newDepartment('North');
  const id = await newDepartment('Site', north);
  const edit = (body) => admin.must(departmentApi.update, { params: { id }, body }).then(changes);

  expect((await changes()).rows).toMatchObject([{ name: 'North' }, { name: 'Site', parentId: north }]);
  expect((await edit({ name: 'Yard', sort: 7 })).rows).toMatchObject([{ id, name: 'Yard', sort: 7 }]);
  expect(await edit({ status: 0 })).toEqual({ rows: [], removed: [id] });
  await admin.must(departmentApi.remove, { params: { ids: north } });
  expect((await changes()).removed).toEqual([north, id]);
});

test('the users and departments of release 2.0.0 are in the lists', async () => {
  await withStorage(await databaseOf('2.0.0', () => {}), async ({ db }) => {
    for (const [list, table] of [
      ['people', 'users'],
      ['department-options', 'departments'],
    ]) {
      const stamped = await db.selectFrom('changes').select('id').where('resource', '=', list).execute();
      expect(stamped).not.toEqual([]);
      expect(new Set(stamped)).toEqual(new Set(await db.selectFrom(table).select('id').execute()));
    }
  });
});

test('the pickers of record types are told only names: of those near, and of all where a field that is filled in says so', async () => {
  const { admin, server, signedIn, newUser, newDepartment } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const yard = await newDepartment('Yard', north);
  const [near, far] = [await newUser('near', { deptId: yard }), await newUser('far', { deptId: south })];
  const picking = (among) =>
    ['user', 'department'].map((kind) => ({ id: kind, kind, among, label: { en: kind } }));
  const design = (among) =>
    designType(admin, { ...faultReports, fields: [...faultReports.fields, ...picking(among)] });
  const type = await design('department');
  const kim = await signedIn({ username: 'kim', deptId: north, dataScope: dataScopes.self });
  const told = async (endpoint) =>
    Object.fromEntries((await kim.must(endpoint)).rows.map((row) => [row.nickname ?? row.name, row.near]));
  const both = async () => [await told(optionApi.peopleNames), await told(optionApi.departmentNames)];

  expect(await both()).toEqual([{}, {}]);
  await server.setPerms(kim.roleId, [type.permission('add')]);
  expect(await both()).toEqual([
    { near: true, kim: true },
    { North: true, Yard: true },
  ]);
  const { cursor, rows } = await kim.must(optionApi.peopleNames);
  expect(rows[0]).toEqual({ id: near, nickname: 'near', near: true });
  await admin.must(userApi.update, { params: { id: near }, body: { deptId: south } });
  expect((await kim.must(optionApi.peopleNames, { query: { cursor } })).removed).toEqual([near]);

  await design('all');
  expect((await kim.call(optionApi.peopleNames, { query: { cursor } })).status).toBe(409);
  expect(await both()).toEqual([
    { near: false, far: false, kim: true },
    { HQ: false, North: true, Yard: true, South: false },
  ]);
  await server.setPerms(kim.roleId, [type.access]);
  expect(JSON.stringify(await kim.must(optionApi.peopleNames))).not.toContain(far);
});
