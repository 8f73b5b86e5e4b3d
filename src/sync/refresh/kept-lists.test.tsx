import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { dataScopes, roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { device } from '@/offline/device';
import { setPreference } from '@/preferences/preferences';
import { useSession } from '@/session/session';
import { recordRequests } from '../../../tests/msw/network';
import { renderApp, rowNames } from '../../../tests/support/console';
import { everythingStored, expectPill, office, openSyncPanel } from '../../../tests/support/console-device';
import { expectListsStored } from '../../../tests/support/console-offline';
import { tryNow } from '../lifecycle';
import { listsKeptFor } from './kept-sources';

const copies = () =>
  Object.fromEntries(
    Object.entries(device.getState().heads).map(([resource, head]) => [resource, head.copy]),
  );

/** Kim's console, which holds a notice's image and these lists. */
async function synced(perms) {
  const stage = await office(perms);
  await stage.publish('Map', `<img src="${await stage.newImage()}">`);
  renderApp('/profile', stage.kim);
  await expectPill('Synced');

  /** Resolves with the lists whose copy has gone or been replaced. */
  async function changeRights(change) {
    const [before, { rightsVersion }] = [copies(), useSession.getState().me];
    await change();
    await tryNow();
    await expect.poll(() => useSession.getState().me.rightsVersion).not.toBe(rightsVersion);
    await expectListsStored();
    await expectPill('Synced');
    return Object.keys(before).filter((resource) => copies()[resource] !== before[resource]);
  }
  return { ...stage, changeRights };
}

const held = ['sys:user:query', 'sys:dept:query', 'sys:config:query'];

test('gaining a permission downloads its list, and wipes nothing', async () => {
  const { server, kim, changeRights } = await synced(held);
  const { lines } = recordRequests();
  expect(await changeRights(() => server.setPerms(kim.roleId, [...held, 'sys:role:query']))).toEqual([]);

  expect(device.getState().heads.roles).toMatchObject({ state: 'complete' });
  expect(lines().filter((line) => line.includes('/files/'))).toEqual([]);
  expect(await everythingStored()).toContain('image/png');
});

test('losing a permission drops its list, and no other', async () => {
  const { server, kim, changeRights } = await synced(held);
  expect(await everythingStored()).toContain('auth.captcha');
  expect(await changeRights(() => server.setPerms(kim.roleId, held.slice(0, 2)))).toEqual(['config']);
  expect(await everythingStored()).not.toContain('auth.captcha');
});

test('a narrower data scope replaces the lists that follow it, and no other', async () => {
  const { admin, kim, newUser, changeRights } = await synced(held);
  await newUser('zebedee');
  await expect.poll(everythingStored).toContain('zebedee');
  const narrow = () =>
    admin.must(roleApi.update, { params: { id: kim.roleId }, body: { dataScope: dataScopes.self } });

  expect((await changeRights(narrow)).toSorted()).toEqual(['departments', 'users']);
  expect(await everythingStored()).not.toContain('zebedee');
});

test.for([
  ['may list it', { perms: ['sys:user:query'], scopes: [] }, true],
  ['may not', { perms: [], scopes: [] }, false],
  ['is told of no scopes', { perms: ['sys:user:query'] }, false],
])('a copy that names no scope, when its user %s', ([, me, isKept]) => {
  const sources = [{ resource: 'users', perm: 'sys:user:query' }];
  expect(listsKeptFor(sources, { roles: [], ...me })('users', {})).toBe(isKept);
});

test('the pill and the panel tell of a list past the limit, which the server then answers, until it fits', async () => {
  const limit = vi.spyOn(limits, 'rowsOnDevice', 'get').mockReturnValue(20);
  onTestFinished(() => limit.mockRestore());
  const { server, admin, kim } = await office(['sys:user:query']);
  await server.addUsers(19);
  const { user } = renderApp('/system/user', kim);
  await expectPill('Synced');

  const [last] = await server.addUsers(1);
  await expectPill('1 list online only');
  await expect.poll(() => rowNames()[0]).toContain('User 00020');
  const panel = await openSyncPanel(user);
  expect(panel).toHaveTextContent('UsersOver 20 rows, so it is read from the server0 of 21');

  setPreference('language', 'zh-cn');
  await vi.waitFor(() => expect(panel).toHaveTextContent('超过 20 行，改为从服务器读取'));
  // The live connection brings a refresh of its own, a second after the start.
  await expect.poll(() => document.body.textContent).toContain('1 个列表仅限在线');
  setPreference('language', 'en');

  await admin.must(userApi.remove, { params: { ids: last } });
  await expectPill('Synced');
  expect(panel).toHaveTextContent('20 of 20');
});
