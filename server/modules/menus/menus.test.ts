import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { menuApi, menuTypes } from '#contract/menus';
import { roleApi } from '#contract/roles';
import { flatten, rootId } from '#contract/tree';
import { scene } from '../../../tests/support/server-scene';

const { directory, link, button } = menuTypes;
const keeperPerms = ['query', 'add', 'edit', 'delete'].map((action) => `sys:menu:${action}`);

test('a menu cannot go under itself or a descendant, and the tree stays whole', async () => {
  const { admin, newPage } = await scene();
  const top = await newPage('top', { type: directory });
  const inner = await newPage('inner', { type: directory, parentId: top });
  const leaf = await newPage('leaf', { parentId: inner });
  const before = await admin.must(menuApi.tree);

  for (const parentId of [top, inner, leaf]) {
    const answer = await admin.call(menuApi.update, { params: { id: top }, body: { parentId } });
    expect(answer.data.fields.parentId).toContain('under itself');
  }
  expect(await admin.must(menuApi.tree)).toEqual(before);
});

test.for([
  ['a link that would run a script', { type: link, routePath: 'javascript:alert(1)' }, 'routePath'],
  ['a link without a host', { type: link, routePath: 'http://' }, 'routePath'],
  ['a link with a space in its host', { type: link, routePath: 'https://exam ple.com' }, 'routePath'],
  ['a link to nobody', { type: link, routePath: 'mailto:' }, 'routePath'],
  ['a link to a bare @', { type: link, routePath: 'mailto:@' }, 'routePath'],
  ['a link to a bare ?', { type: link, routePath: 'mailto:?' }, 'routePath'],
  ['a link to a dot', { type: link, routePath: 'https://.' }, 'routePath'],
  ['a path of 129 characters', { routePath: 'x'.repeat(129) }, 'routePath'],
  ["one of the console's own paths", { routePath: 'login' }, 'routePath'],
  ["another page's path", { routePath: '/system/user' }, 'routePath'],
  ["another page's route name", { routeName: 'user' }, 'routeName'],
  ['a page without a view', { component: '' }, 'component'],
  ['a button without a permission', { type: button }, 'perm'],
  ['a parent that does not exist', { parentId: 'gone' }, 'parentId'],
])('%s is refused at its field', async ([, fields, field]) => {
  const { admin } = await scene();
  const body = {
    parentId: rootId,
    name: 'New',
    routeName: 'New',
    routePath: 'new',
    component: 'x',
    ...fields,
  };
  expect(Object.keys((await admin.call(menuApi.create, { body })).data.fields)).toEqual([field]);
});

test("a row's settings reach its route", async () => {
  const { admin, newPage } = await scene();
  const parentId = await newPage('field', { type: directory, alwaysShow: 1 });
  await newPage('off', { parentId, visible: 0, keepAlive: 0, params: [{ key: 'status', value: '007' }] });
  await newPage('docs', { parentId, type: link, routePath: 'https://example.com/docs', sort: 2 });

  const route = (await admin.must(menuApi.routes)).find(({ path }) => path === '/field');
  expect(route).toMatchObject({ component: 'Layout', meta: { alwaysShow: true } });
  expect(route.children[0].meta).toMatchObject({ hidden: true, params: { status: '007' } });
  expect(route.children[0].meta.keepAlive).toBeFalsy();
  expect(route.children[1].path).toBe('https://example.com/docs');
  expect(route.children[1]).not.toHaveProperty('component');
});

test('editing menus is no way to gain a permission, or to take one from a stronger role', async () => {
  const { admin, signedIn } = await scene();
  const keeper = await signedIn({ username: 'keeper', perms: keeperPerms });
  const menus = flatten(await admin.must(menuApi.tree));
  const [mine, theirs] = ['sys:menu:add', 'sys:user:add'].map((perm) =>
    menus.find((menu) => menu.perm === perm),
  );

  const answers = [
    await keeper.call(menuApi.update, { params: { id: mine.id }, body: { perm: 'sys:user:add' } }),
    await keeper.call(menuApi.create, { body: { ...mine, id: undefined, perm: 'sys:user:add' } }),
    await keeper.call(menuApi.update, { params: { id: theirs.id }, body: { perm: 'sys:menu:add' } }),
    await keeper.call(menuApi.remove, { params: { id: theirs.id } }),
    await keeper.call(menuApi.remove, { params: { id: mine.id } }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 403, 403]);

  // Nor does moving a row bring the permission of the page that it lands under.
  await keeper.must(menuApi.update, { params: { id: mine.id }, body: { parentId: theirs.parentId } });
  expect((await keeper.must(accountApi.me)).perms).toEqual(keeperPerms.toSorted());
});

test('a moved page stays with its holders, and a deleted directory takes its rows and their grants', async () => {
  const { admin, signedIn, newPage } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const id = await newPage('page');
  await admin.must(roleApi.grant, { params: { id: kim.roleId }, body: [id] });
  const parentId = await newPage('top', { type: directory });

  await admin.must(menuApi.update, { params: { id }, body: { parentId, routePath: 'page' } });
  expect(flatten(await kim.must(menuApi.routes)).map(({ path }) => path)).toEqual(['/top', 'page']);
  await admin.must(menuApi.remove, { params: { id: parentId } });
  expect(await admin.must(roleApi.menuIds, { params: { id: kim.roleId } })).toEqual([]);
});

test('the page for managing menus cannot be deleted, nor the directory above it', async () => {
  const { admin } = await scene();
  const page = flatten(await admin.must(menuApi.tree)).find(({ perm }) => perm === 'sys:menu:query');
  for (const id of [page.id, page.parentId])
    expect((await admin.call(menuApi.remove, { params: { id } })).msg).toContain('must stay');
});

test('links may be long, and share an address', async () => {
  const { admin, newPage } = await scene();
  const long = `https://example.com/My files?q=${'x'.repeat(1500)}`;
  const addresses = [long, long, 'HTTP://intranet', 'mailto:help@example.com', 'tel:+44 20 7946 0000'];
  for (const routePath of addresses) await newPage('Link', { type: link, routePath, sort: 9 });
  expect((await admin.must(menuApi.routes)).slice(-addresses.length).map(({ path }) => path)).toEqual(
    addresses,
  );
});

test('paths that differ only in a parameter’s name clash, but a stored clash does not bar other edits', async () => {
  const { server, admin, newPage } = await scene();
  await newPage('Report', { routePath: 'report/:id' });
  await expect(newPage('Other', { routePath: 'report/:name' })).rejects.toThrow('is in use');

  const stored = {
    name: 'Twin',
    routeName: 'REPORT',
    routePath: '/report/:name',
    component: 'profile/index',
  };
  const { id } = await server.addMenu(stored);
  await admin.must(menuApi.update, { params: { id }, body: { name: 'Renamed' } });
});

test('a page that names no permission gets its view’s, but never for roles that already hold it', async () => {
  const { server, admin, signedIn, newPage } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const id = await newPage('leavers', { component: 'system/user/index' });
  const permless = { name: 'Old', routeName: 'Old', routePath: '/old', component: 'system/log/index' };
  const old = await server.addMenu(permless);
  await admin.must(roleApi.grant, { params: { id: kim.roleId }, body: [id, old.id] });

  await admin.must(menuApi.update, { params: old, body: { name: 'Renamed' } });
  await admin.must(menuApi.update, { params: { id }, body: { perm: '' } });
  await admin.must(menuApi.update, { params: old, body: { component: 'system/config/index' } });
  expect((await kim.must(accountApi.me)).perms).toEqual(['sys:user:query']);
  expect(await admin.must(menuApi.options)).toContainEqual(
    expect.objectContaining({ value: old.id, alsoNeeds: 'sys:config:query' }),
  );
});

test('a page goes without its view’s permission if its editor lacks that', async () => {
  const { admin, signedIn } = await scene();
  const keeper = await signedIn({ username: 'keeper', perms: keeperPerms });
  const body = {
    parentId: rootId,
    name: 'New',
    routeName: 'New',
    routePath: 'new',
    component: 'system/log/index',
  };
  const params = await keeper.must(menuApi.create, { body });
  await keeper.must(menuApi.update, { params, body: { component: 'system/user/index' } });
  expect(await admin.must(menuApi.form, { params })).toMatchObject({
    component: 'system/user/index',
    perm: '',
  });
});

test('a stored address is checked only when it changes', async () => {
  const { server, admin, newPage } = await scene();
  const params = { id: await newPage('Help', { type: link, routePath: 'tel:1' }) };
  for (const routePath of ['http://', 'mailto:help\u00A0desk', 'tel:CALL-US']) {
    await server.db.updateTable('menus').set({ routePath, visible: 1 }).where('id', '=', params.id).execute();
    await admin.must(menuApi.setVisible, { params, query: { visible: 0 } });
    expect(await admin.must(menuApi.form, { params })).toMatchObject({ visible: 0 });
  }
  for (const body of [{ routePath: 'tel:CALL-ME' }, { type: directory }])
    expect((await admin.call(menuApi.update, { params, body })).data.fields).toHaveProperty('routePath');
});
