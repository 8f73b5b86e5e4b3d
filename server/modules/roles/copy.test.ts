import { v7 as uuid } from 'uuid';
import { expect, test } from 'vitest';
import { logApi } from '#contract/logs';
import { dataScopes, roleApi } from '#contract/roles';
import { scene } from '../../../tests/support/server-scene';

const copy = (who, copyOf, fields = {}, options = {}) =>
  who.call(roleApi.create, { body: { name: 'Copy', code: 'COPY', copyOf, ...fields } }, options);

test('a copy has the menus of its original, once however often it is sent, and the log says what it gives', async () => {
  const { admin, roles } = await scene();
  const menusOf = (id) => admin.must(roleApi.menuIds, { params: { id } });
  const id = uuid();
  const send = () => copy(admin, roles.administrator, { id }, { headers: { 'idempotency-key': id } });

  expect((await Promise.all([send(), send()])).map(({ data }) => data)).toEqual([{ id }, { id }]);
  expect((await menusOf(id)).length).toBeGreaterThan(10);
  expect(await menusOf(id)).toEqual(await menusOf(roles.administrator));
  const { list } = await admin.must(logApi.page, { query: { recordId: id } });
  expect(list.map(({ content }) => content).toSorted()).toEqual([
    'Add role Copy',
    'Grant permissions to role Copy',
  ]);
});

test('a copy gives nothing that its maker could not have granted, and a refused one leaves no role', async () => {
  const { admin, roles, signedIn } = await scene();
  const perms = ['sys:role:query', 'sys:role:add'];
  const adder = await signedIn({ username: 'adder', perms });
  const dataScope = dataScopes.department;
  const granter = await signedIn({ username: 'granter', perms: [...perms, 'sys:role:assign'], dataScope });

  for (const [who, original, fields, field, reason] of [
    [adder, adder.roleId, {}, 'copyOf', /needs the permission to assign/],
    [granter, roles.administrator, {}, 'copyOf', /do not hold the permission/],
    [granter, adder.roleId, { dataScope: dataScopes.everything }, 'dataScope', /wider data scope/],
    [admin, roles.root, {}, 'copyOf', /ROOT role cannot be copied/],
    [admin, uuid(), {}, 'copyOf', /no longer exists/],
  ])
    expect((await copy(who, original, fields)).data.fields[field]).toMatch(reason);

  expect((await admin.must(roleApi.page, { query: { keywords: 'copy' } })).total).toBe(0);
  expect((await copy(granter, granter.roleId, { dataScope })).status).toBe(200);
});
