import fc from 'fast-check';
import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { dataScopes, roleApi } from '#contract/roles';
import { flatten, rootId } from '#contract/tree';
import { userApi } from '#contract/users';
import { Unreachable } from '@/api/errors';
import { createLists } from '@/offline/lists/lists';
import { createReplica } from '@/offline/replica';
import { announceSignIns } from '../../server/modules/users/sign-ins';
import { byId, forgetDevices, keeping, openDevice } from '../support/device/device';
import { linkTo, lost } from '../support/device/link';
import { repeats } from '../support/repeats';
import { scene } from '../support/server-scene';

const apis = {
  users: userApi,
  departments: departmentApi,
  roles: roleApi,
  dictionaries: dictionaryApi,
  'dictionary-items': itemApi,
};
const resources = Object.keys(apis);
const perms = Object.values(apis).map(({ sync }) => sync.access);

/** An organisation, and what its administrator may do to it. A refusal, such as of a loop, changes nothing. */
async function organisation(dataScope) {
  const stage = await scene({ requestsPerMinute: 1e9 });
  const { call, must } = stage.admin;
  const home = await stage.newDepartment('home');
  const viewer = await stage.signedIn({ username: 'viewer', perms, deptId: home, dataScope });
  const role = await stage.newRole('role');
  let serial = 0;
  const fresh = () => `x${++serial}`;

  async function one(resource, pick) {
    const { rows } = await must(apis[resource].sync);
    const open = rows.filter(({ username }) => username !== 'admin');
    return open[pick % open.length] ?? { id: 'none', dictCode: 'none' };
  }
  const target = async (resource, pick) => {
    const { id, dictCode } = await one(resource, pick);
    return { id, ids: id, code: dictCode };
  };
  const update = async (resource, pick, body) =>
    call(apis[resource].update, { params: await target(resource, pick), body });
  async function remove(resource, pick) {
    const params = await target(resource, pick);
    if (params.id !== viewer.id) await call(apis[resource].remove, { params });
  }
  const department = async (pick) => (await one('departments', pick)).id;

  const doings = {
    'add user': async (a) => stage.newUser(fresh(), { deptId: await department(a), roleIds: [role] }),
    'rename user': (a) => update('users', a, { nickname: fresh() }),
    'move user': async (a, b) => update('users', a, { deptId: await department(b) }),
    'delete user': (a) => remove('users', a),
    'add department': async (a) =>
      call(departmentApi.create, { body: { name: fresh(), code: fresh(), parentId: await department(a) } }),
    'rename department': (a) => update('departments', a, { name: fresh() }),
    'move department': async (a, b) =>
      update('departments', a, { parentId: b ? await department(b) : rootId }),
    'delete department': (a) => remove('departments', a),
    'move viewer': async (a) =>
      call(userApi.update, { params: viewer, body: { deptId: await department(a) } }),
    'rename role': () => call(roleApi.update, { params: { id: role }, body: { name: fresh() } }),
    'add dictionary': () => stage.newDictionary(fresh()),
    'recode dictionary': (a) => update('dictionaries', a, { dictCode: fresh() }),
    'delete dictionary': (a) => remove('dictionaries', a),
    'add item': async (a) =>
      call(itemApi.create, {
        params: await target('dictionaries', a),
        body: { label: fresh(), value: fresh() },
      }),
    'delete item': (a) => remove('dictionary-items', a),
  };
  for (let pick = 0; pick < 6; pick++) {
    await doings['add department'](pick);
    await doings['add user'](pick + 1);
  }
  return { ...stage, viewer, doings };
}

test.for(['everything', 'departmentAndBelow', 'department'])(
  'a snapshot kept in step equals a fresh download, for a user whose scope is %s',
  { timeout: 300_000 },
  async (scope) => {
    const { server, viewer, doings } = await organisation(dataScopes[scope]);
    const pick = fc.nat(30);
    const step = fc.oneof(
      { weight: 3, arbitrary: fc.tuple(fc.constantFrom(...Object.keys(doings)), pick, pick) },
      { weight: 1, arbitrary: fc.tuple(fc.constantFrom('move department', 'move user'), pick, pick) },
      { weight: 2, arbitrary: fc.tuple(fc.constant('sync'), fc.integer({ min: 1, max: 6 })) },
    );

    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 25, size: 'max' }), async (steps) => {
        forgetDevices();
        const device = await openDevice(server, viewer);
        const closing = new AbortController();
        const replica = createReplica({ ...device, resources: keeping(resources) });
        const lists = createLists({ ...device, replica }, closing.signal);
        const inOpenTab = (resource) =>
          replica.reload().then(() => lists.ask(resource, (list) => list.all()));

        // Pages of three rows, and a link that fails after a few, leave downloads half done between changes.
        async function sync(resource, requests) {
          const { pull } = device.connect((url, init) =>
            requests-- > 0 ? linkTo(server)(url.replace(/limit=\d+/, 'limit=3'), init) : lost(),
          );
          await pull(resource).catch((error) => error instanceof Unreachable || Promise.reject(error));
        }

        for (const [kind, a, b] of steps) {
          if (kind === 'sync') {
            for (const resource of resources) await sync(resource, a);
            for (const resource of resources) await inOpenTab(resource);
          } else await doings[kind](a, b);
        }

        const newDevice = await openDevice(server, viewer);
        // Opening a device is a sign-in, which changes the viewer's own row.
        await announceSignIns(server);
        for (const resource of resources) {
          await sync(resource, Infinity);
          await newDevice.pull(resource);
        }
        for (const resource of resources) {
          const downloaded = byId((await newDevice.stored(resource)).rows);
          expect(byId((await device.stored(resource)).rows)).toEqual(downloaded);
          expect(byId(await inOpenTab(resource))).toEqual(downloaded);
        }
        closing.abort();

        const listedUsers = await viewer.must(userApi.page, { query: { pageSize: 1000 } });
        const listedDepartments = flatten(await viewer.must(departmentApi.tree));
        expect(byId((await device.stored('users')).rows)).toEqual(byId(listedUsers.list));
        expect(byId((await device.stored('departments')).rows)).toEqual(
          byId(listedDepartments.map(({ children, ...department }) => department)),
        );
      }),
      { seed: 1, numRuns: repeats(10, 25) },
    );
  },
);
