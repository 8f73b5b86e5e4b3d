import { expect, test } from 'vitest';
import { menuApi } from '#contract/menus';
import { flatten } from '#contract/tree';
import { scene } from '../../../tests/support/server-scene';
import { ownServers } from '../../own-modules';

const paths = (routes) => flatten(routes).map((route) => route.path);

test('a user gets the pages that their roles hold', async () => {
  const { admin, signedIn } = await scene();
  const viewer = await signedIn({ username: 'viewer', perms: ['sys:dept:query'] });
  const nobody = await signedIn({ username: 'nobody' });

  const teamPaths = ownServers.map(({ page }) => page.routePath);
  const routes = (await admin.must(menuApi.routes)).filter(({ path }) => !teamPaths.includes(path));
  expect(paths(routes)).toEqual([
    '/chat',
    '/system',
    'user',
    'role',
    'menu',
    'dept',
    'dict',
    'dict-item',
    'notice',
    'config',
    'log',
    'session',
    'record-type',
    'bin',
    'device',
    'api-key',
  ]);
  expect(routes[1].children.find(({ path }) => path === 'dict-item')).toMatchObject({
    name: 'DictItem',
    component: 'system/dict/dict-item',
    meta: { title: '字典项', titleEn: 'Dictionary items', hidden: true, keepAlive: true },
  });
  expect(paths(await viewer.must(menuApi.routes))).toEqual(['/system', 'dept']);
  expect(await nobody.must(menuApi.routes)).toEqual([]);
});

test('menus nest to any depth in one shell', async () => {
  const { server, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const roleIds = [kim.roleId];
  const top = await server.addMenu({ name: 'Top', routePath: '/top', roleIds });
  const inner = await server.addMenu({ name: 'Inner', routePath: 'inner', parentId: top.id, roleIds });
  const page = {
    name: 'Page',
    routePath: 'page',
    component: 'system/user/index',
    params: { status: '0' },
    roleIds,
  };
  await server.addMenu({ ...page, parentId: inner.id });
  await server.addMenu({ name: 'Withheld', routePath: '/no' });

  expect(
    flatten(await kim.must(menuApi.routes)).map((route) => [route.path, route.component, route.meta.params]),
  ).toEqual([
    ['/top', 'Layout', null],
    ['inner', undefined, null],
    ['page', 'system/user/index', { status: '0' }],
  ]);
});

test('of several pages on one view, all but the built-in one are secondary', async () => {
  const { admin, newPage } = await scene();
  await newPage('mine', { component: 'system/log/index', sort: 0 });
  const logs = flatten(await admin.must(menuApi.routes)).filter(
    ({ component }) => component === 'system/log/index',
  );
  expect(logs.map(({ name, meta }) => [name, meta.secondary])).toEqual([
    ['mine', true],
    ['Log', undefined],
  ]);
});
