import { expect, test } from 'vitest';
import { deviceApi } from '#contract/devices';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { newSecret } from '../../../tests/support/endpoints/device-examples';
import { scene } from '../../../tests/support/server-scene';
import { noWork, sharedTablet } from '../../../tests/support/shared-tablet';
import { day, minute } from '../../clock';

const namesOn = async (reader, query = {}) =>
  (await reader.must(deviceApi.page, { query: { pageSize: 50, ...query } })).list.map(({ name }) => name);

test('devices come by how much attention they need, and say why', async () => {
  const stage = await scene();
  const { server, admin } = stage;
  const userId = await stage.newUser('kim', { nickname: '李雨桐' });
  const now = Date.now();
  const holding = (work) => ({ people: [{ ...noWork, userId, ...work }] });
  const cases = {
    'old-unsent': { report: holding({ unsent: 2, unsentSince: now - 2 * day }) },
    parked: { report: holding({ parked: 1, parkedSince: now }) },
    silent: { silentDays: 4 },
    unsynced: { report: { lastSyncAt: now - 4 * day } },
    lost: { action: deviceApi.markLost, silentDays: 4 },
    retiring: { action: deviceApi.retire },
    'storage-full': { report: { usedBytes: 95e9, quotaBytes: 100e9 } },
    // Its work is a minute old, whatever its clock says.
    clock: {
      report: {
        deviceTime: now - 9 * day,
        lastSyncAt: now - 9 * day,
        ...holding({ unsent: 1, unsentSince: now - 9 * day - minute }),
      },
    },
    'not-persistent': { report: { persistent: false } },
    'old-release': { report: { release: '1.0.0' } },
    fine: { report: holding({ unsent: 3, unsentSince: now }) },
  };
  for (const [name, { report, action, silentDays = 0 }] of Object.entries(cases).toReversed()) {
    const { id, report: send } = await sharedTablet(stage, name);
    await send(report);
    if (action) await admin.must(action, { params: { id } });
    await server.db
      .updateTable('devices')
      .set({ lastContactAt: now - silentDays * day })
      .where('id', '=', id)
      .execute();
    // Nobody relies on a personal browser without work.
    if (name === 'fine') await send({ secret: newSecret(), persistent: false, lastSyncAt: 0 }, admin);
  }

  const { list } = await admin.must(deviceApi.page, { query: { pageSize: 50 } });
  expect(list.map(({ name, concerns }) => [name, concerns])).toEqual([
    ...Object.keys(cases).map((name) => [name, name === 'fine' ? [] : [name]]),
    ['', []],
  ]);
  for (const [query, names] of [
    [{ pageSize: 2, pageNum: 2 }, ['silent', 'unsynced']],
    [{ silentDays: 4 }, ['silent', 'lost']],
    [{ silentDays: 5 }, []],
    [{ kind: 'personal' }, ['']],
    [{ status: 'attention' }, Object.keys(cases).slice(0, -1)],
    [{ status: 'lost' }, ['lost']],
    [{ keywords: 'OLD-' }, ['old-unsent', 'old-release']],
    [{ keywords: `#${list.at(-1).id.slice(0, 6)}` }, ['']],
    [{ keywords: 'liyutong', field: 'unsent', direction: 'DESC' }, ['fine', 'old-unsent', 'clock', 'parked']],
    [{ field: 'lastSyncAt', pageSize: 2 }, ['', 'unsynced']],
    [{ field: 'name', pageSize: 2 }, ['clock', 'fine']],
  ])
    expect(await namesOn(admin, query), JSON.stringify(query)).toEqual(names);
});

test('a manager sees the devices of their people, and changes none that someone beyond them uses', async () => {
  const stage = await scene();
  const [deptId, south] = [await stage.newDepartment('North'), await stage.newDepartment('South')];
  const perms = ['sys:device:query', 'sys:device:edit', 'sys:device:delete', 'sys:log:query'];
  const manager = await stage.signedIn({ username: 'boss', perms, deptId, dataScope: dataScopes.department });
  const staff = (username, rest) => stage.signedIn({ username, deptId, dataScope: dataScopes.self, ...rest });
  async function tabletOf(name, ...users) {
    const tablet = await sharedTablet(stage, name);
    const people = [];
    for (const user of users) people.push((await tablet.enrol(await user)).entry());
    await tablet.report({ people });
    return { ...tablet, people };
  }
  const own = await tabletOf('Own', staff('kim'));
  const mixed = await tabletOf('Mixed', staff('lee'), staff('far', { deptId: south }));
  const strong = await tabletOf('Strong', staff('chief', { perms: ['sys:role:edit'] }));
  const other = await tabletOf('Other', staff('away', { deptId: south }));
  // Naming someone stronger does not put a device out of reach.
  await own.report({ people: [...own.people, { ...noWork, userId: strong.people[0].userId }] });

  expect(await namesOn(manager)).toEqual(['Mixed', 'Own', 'Strong']);
  expect(await namesOn(manager, { keywords: 'far' })).toEqual([]);
  expect(await manager.must(deviceApi.get, { params: mixed })).toMatchObject({
    people: [{ username: 'lee', standing: 'signed-in' }],
    otherPeople: 1,
    stronger: true,
  });
  const statusOf = async (name, { id, people }, person = 0) =>
    (
      await manager.call(deviceApi[name], {
        params: { id, userId: people[person].userId },
        body: { name: 'New' },
      })
    ).status;
  for (const name of ['rename', 'retire', 'keepInUse', 'markLost', 'markFound']) {
    const statuses = [];
    for (const tablet of [own, mixed, strong, other]) statuses.push(await statusOf(name, tablet));
    expect(statuses, name).toEqual([200, 403, 403, 403]);
  }
  expect([
    await statusOf('removePerson', mixed, 1),
    await statusOf('removePerson', strong),
    await statusOf('removePerson', other),
    await statusOf('removePerson', mixed),
  ]).toEqual([403, 403, 403, 200]);
  expect((await stage.admin.must(deviceApi.get, { params: mixed })).people).toMatchObject([
    { username: 'far', standing: 'signed-in' },
    { username: 'lee', standing: 'removed' },
  ]);
  const { list } = await manager.must(logApi.page, { query: { recordId: own.id, pageSize: 3 } });
  expect(list.map(({ content }) => content)).toEqual([
    'Mark device New as found',
    'Mark device New as lost',
    'Keep device New in use',
  ]);
});

test('a repeat changes nothing, and what a colleague has overtaken is refused with the reason', async () => {
  const stage = await scene();
  const { server, admin } = stage;
  const params = await sharedTablet(stage);
  const [lost, retiring, retired] = [/marked as lost/, /being retired/, /wiped itself/].map((words) =>
    expect.stringMatching(words),
  );
  const actions = ['retire', 'keepInUse', 'markLost', 'markFound'];
  for (const [state, expected] of Object.entries({
    active: ['retiring', 'active', 'lost', 'active'],
    retiring: ['retiring', 'active', 'lost', retiring],
    lost: [lost, lost, 'lost', 'active'],
    retired: ['retired', retired, retired, retired],
  })) {
    const outcomes = [];
    for (const action of actions) {
      await server.db.updateTable('devices').set({ state }).execute();
      const { status, msg } = await admin.call(deviceApi[action], { params });
      outcomes.push(status === 200 ? (await admin.must(deviceApi.get, { params })).state : msg);
    }
    expect(outcomes, state).toEqual(expected);
  }
});

test('the personal device of a holder of ROOT is seen only by another', async () => {
  const stage = await scene();
  const { report } = await sharedTablet(stage);
  await report({ secret: newSecret() }, stage.admin);
  expect(await namesOn(stage.admin)).toEqual(['Gate', '']);
  expect(await namesOn(await stage.signedIn({ username: 'kim', perms: ['sys:device:query'] }))).toEqual([
    'Gate',
  ]);
});
