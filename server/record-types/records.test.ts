import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { configApi } from '#contract/config';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { noticeApi } from '#contract/notices';
import { recordKinds } from '#contract/records/registry';
import { dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { designType, faultReports } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';
import { coded, depots, vehicles } from '../../tests/support/vehicle-types';
import { day } from '../clock';
import { removeExpired } from '../housekeeping/schedule';
import { fieldChangeWriter } from '../modules/logs/field-changes';

const { api } = vehicles;
const everyRight = ['query', 'add', 'edit', 'delete'].map((action) => `record:vehicles:${action}`);
const add = async (caller, body) => (await caller.must(api.create, { body })).id;
const formOf = (caller, id) => caller.must(api.form, { params: { id } });

async function changesTo(reader, recordId) {
  const { list } = await reader.must(logApi.page, { query: { recordId, outcome: 'success' } });
  const entries = await Promise.all(list.map(({ id }) => reader.must(logApi.entry, { params: { id } })));
  return entries.map(({ changes }) => Object.fromEntries(changes.map(({ label, after }) => [label, after])));
}

test('a value of every kind comes back as it was stored, and the log words it without an id', async () => {
  const { admin, newUser, newDepartment } = await scene({ coded });
  const [kim, north] = [await newUser('kim', { nickname: 'Kim Lee' }), await newDepartment('North')];
  const depot = (await admin.must(depots.api.create, { body: { name: 'Harbour' } })).id;
  const form = {
    plate: 'AB12',
    vin: '',
    status: 'broken',
    fault: 'No\nbrakes',
    driver: kim,
    crew: [kim],
    owner: north,
    depot,
    load: 1234.56,
    seats: 9,
    electric: true,
    due: '2027-01-01',
    seenAt: '2026-12-29T10:00:00.000Z',
    levels: ['H', 'L'],
    phone: '+441234567',
    email: 'van@example.com',
    place: { lat: 51.5, lng: -0.1, accuracy: 8 },
  };
  const id = await add(admin, form);

  expect(await formOf(admin, id)).toEqual({ ...form, id });
  const [row] = (await admin.must(api.sync)).rows;
  expect(row).toMatchObject({ ...form, names: { [kim]: 'Kim Lee', [north]: 'North', [depot]: 'Harbour' } });
  expect(api.page.result.parse(await admin.must(api.page))).toEqual({ list: [row], total: 1 });
  expect(await changesTo(admin, id)).toEqual([
    {
      Plate: 'AB12',
      Condition: 'Broken down',
      Fault: 'No\nbrakes',
      Driver: 'Kim Lee (kim)',
      Crew: 'Kim Lee (kim)',
      Owner: 'North',
      Depot: 'Harbour',
      Load: '1,234.56 t',
      Seats: '9',
      Electric: 'Yes',
      'Service due': '1 Jan 2027',
      'Last seen': '29 Dec 2026, 10:00 UTC',
      Levels: 'High, Low',
      Phone: '+441234567',
      Email: 'van@example.com',
      'Parked at': '51.5, -0.1 (±8 m)',
    },
  ]);

  // A row as it was listed can be sent back, and changes nothing.
  await admin.must(api.update, { params: { id }, body: row });
  expect((await admin.must(api.page)).list).toEqual([row]);
});

test('what is left out takes its default, which may be the author or their department', async () => {
  const { signedIn, newDepartment } = await scene({ coded });
  const deptId = await newDepartment('North');
  const kim = await signedIn({ username: 'kim', perms: everyRight, deptId, dataScope: dataScopes.self });
  expect(await formOf(kim, await add(kim, { plate: 'A' }))).toMatchObject({
    driver: kim.id,
    owner: deptId,
    seats: 2,
    crew: [],
  });
  expect(await formOf(kim, await add(kim, { plate: 'B', driver: null, seats: null }))).toMatchObject({
    driver: null,
    seats: null,
  });
});

test('a write is refused at the field that it gets wrong, and stores nothing', async () => {
  const { admin, signedIn, newUser, newDepartment } = await scene({ coded });
  const kim = await signedIn({
    username: 'kim',
    perms: everyRight,
    deptId: await newDepartment('North'),
    dataScope: dataScopes.department,
  });
  await add(admin, { plate: 'Täken' });
  const id = await add(kim, { plate: 'Mine' });
  const stored = await formOf(kim, id);

  for (const [field, value] of [
    ['driver', 'nobody'],
    ['driver', await newUser('disabled', { status: 0, deptId: stored.owner })],
    ['crew', [kim.id, 'nobody']],
    ['owner', '0'],
    ['depot', (await admin.must(depots.api.create, { body: { name: 'Unseen' } })).id],
    ['levels', ['L', 'none']],
    ['plate', 'TAKEN'],
    ['colour', 'red'],
    ['deptId', null],
    ['state', 'done'],
    ['number', 77],
    ['createTime', '2020-01-01T00:00:00.000Z'],
    ['constructor', 1],
  ]) {
    const body = { plate: 'New', [field]: value };
    for (const answer of [
      await kim.call(api.create, { body }),
      await kim.call(api.update, { params: { id }, body }),
    ])
      expect([answer.status, Object.keys(answer.data.fields)], JSON.stringify(body)).toEqual([400, [field]]);
  }
  expect(await kim.call(api.update, { params: { id }, body: { status: 'broken' } })).toMatchObject({
    data: { fields: { fault: 'This is required' } },
  });
  expect(await kim.call(api.create, { body: { plate: 'New', id: { toString: 1 } } })).toMatchObject({
    status: 400,
    data: { fields: { id: expect.any(String) } },
  });
  expect(await kim.call(api.create, { body: { plate: 'New', levels: 'L' } })).toMatchObject({
    msg: 'levels: This value is not valid (expected: array)',
  });
  expect(await kim.call(api.create, { body: { plate: 'New', place: { lat: 91, lng: 0 } } })).toMatchObject({
    msg: expect.stringMatching(/^place\.lat: /),
  });
  await kim.must(api.update, { params: { id }, body: await kim.must(api.get, { params: { id } }) });
  expect(await kim.must(api.page)).toMatchObject({ list: [stored], total: 1 });
});

test('the released lists still ignore a field that they do not have', async () => {
  const { admin } = await scene({ coded });
  const body = { configName: 'Gate', configKey: 'gate', configValue: '1', colour: 'red' };
  const params = await admin.must(configApi.create, { body });
  expect(await admin.call(configApi.update, { params, body })).toMatchObject({ status: 200 });
});

test('a reference that the record had stays valid, and keeps its name, once its target is out of reach', async () => {
  const { admin, newUser } = await scene({ coded });
  const driver = await newUser('kim', { nickname: 'Kim Lee' });
  const id = await add(admin, { plate: 'A', driver });
  await admin.must(userApi.remove, { params: { ids: driver } });
  await admin.must(api.update, { params: { id }, body: { ...(await formOf(admin, id)), seats: 3 } });
  expect((await admin.must(api.page)).list).toMatchObject([{ seats: 3, names: { [driver]: 'Kim Lee' } }]);
});

test('two edits of a set keep what each added and removed; two of any other field clash', async () => {
  const { admin } = await scene({ coded });
  const params = { id: await add(admin, { plate: 'A', levels: ['L'] }) };
  const base = await formOf(admin, params.id);
  const edit = (changed) => admin.call(api.update, { params, body: { ...base, ...changed, base } });

  await edit({ levels: ['H', 'L'], load: 1 });
  expect(await edit({ levels: ['M'] })).toMatchObject({ status: 200 });
  expect(await formOf(admin, params.id)).toMatchObject({ levels: ['H', 'M'], load: 1 });
  expect(await edit({ load: '2,5' })).toMatchObject({ status: 409, data: { conflicts: ['load'] } });
  expect(await admin.call(api.remove, { params: { ids: params.id }, body: { base } })).toMatchObject({
    status: 409,
  });
});

test('a manager’s device drops what leaves their scope with a deleted department', async () => {
  const { admin, signedIn, newDepartment } = await scene({ coded });
  const north = await newDepartment('North');
  const yard = await newDepartment('Yard', north);
  const perms = [...everyRight, 'sys:notice:query', 'sys:notice:add'];
  const dataScope = dataScopes.departmentAndBelow;
  const manager = await signedIn({ username: 'manager', perms, deptId: north, dataScope });
  const kim = await signedIn({ username: 'kim', perms, deptId: yard, dataScope });
  await add(kim, { plate: 'Van' });
  await kim.must(noticeApi.create, {
    body: { title: 'Gate', content: '<p>Shut</p>', type: 1, level: 'L', targetType: 1 },
  });
  const copies = await Promise.all(
    [api, noticeApi].map(async (calls) => ({ calls, ...(await manager.must(calls.sync)) })),
  );

  await admin.must(userApi.remove, { params: { ids: kim.id } });
  await admin.must(departmentApi.remove, { params: { ids: yard } });
  for (const { calls, rows, cursor } of copies) {
    expect((await manager.must(calls.page)).total).toBe(0);
    expect((await manager.must(calls.sync, { query: { cursor } })).removed).toEqual([rows[0].id]);
  }
});

test('a type’s field is not taken for a built-in one of the same id', async () => {
  const { admin, server } = await scene({ coded });
  const params = { id: await add(admin, { plate: 'Van', status: 'ok' }) };
  await admin.must(api.update, { params, body: { status: 'Broken' } });
  expect((await admin.must(logApi.recent))[0].content).toBe('Edited vehicle Van');

  const options = [{ value: 'hot', label: { en: 'Hot' } }];
  const fields = ['params', 'menuIds'].map((id) => ({ id, kind: 'choice', label: { en: id }, options }));
  const unregister = recordKinds.register({ ...depots, resource: 'app-meals', fields });
  const changes = JSON.stringify({ params: { after: ['hot'] }, menuIds: { after: ['hot'] } });
  const rows = await fieldChangeWriter({ db: server.db, language: 'en' })({
    resource: 'app-meals',
    disclosed: 1,
    changes,
  });
  unregister();
  expect(rows.map(({ label, after }) => `${label}: ${after}`)).toEqual(['params: Hot', 'menuIds: Hot']);
});

test('a picker of “my department” takes those in and below it, and one of “all” anyone but ROOT, whatever the scope', async () => {
  const { admin, signedIn, newUser, newDepartment } = await scene();
  const fields = ['department', 'all'].flatMap((among) =>
    ['user', 'department'].map((kind) => ({ id: `${kind}_${among}`, kind, among, label: { en: kind } })),
  );
  const type = await designType(admin, { ...faultReports, fields: [...faultReports.fields, ...fields] });
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const yard = await newDepartment('Yard', north);
  const [near, far] = [await newUser('near', { deptId: yard }), await newUser('far', { deptId: south })];
  const root = (await admin.must(accountApi.me)).userId;
  const kim = await signedIn({
    username: 'kim',
    perms: [type.permission('add')],
    deptId: north,
    dataScope: dataScopes.self,
  });

  for (const [field, taken, refused] of [
    ['user_department', [kim.id, near], [far, root]],
    ['user_all', [far], [root]],
    ['department_department', [north, yard], [south]],
    ['department_all', [south], []],
  ]) {
    const statusOf = async (id) =>
      (await kim.call(type.api.create, { body: { title: 'A', [field]: id } })).status;
    for (const id of taken) expect(await statusOf(id), field).toBe(200);
    for (const id of refused) expect(await statusOf(id), field).toBe(400);
  }
});

test('records that arrive together are numbered without a gap or a repeat, and are found by their number', async () => {
  const { admin } = await scene({ coded });
  await Promise.all(
    Array.from({ length: 12 }, (_, at) => admin.call(api.create, { body: { plate: 'ABCDEFGHIJKA'[at] } })),
  );

  const { list, total } = await admin.must(api.page, { query: { field: 'number', pageSize: 11 } });
  expect([total, ...list.map(({ number }) => number)]).toEqual([11, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  expect((await admin.must(api.page, { query: { keywords: 'v-10' } })).list).toMatchObject([{ number: 10 }]);
});

test('an id that a record of another type has is refused', async () => {
  const { admin } = await scene({ coded });
  const { id } = await admin.must(depots.api.create, { body: { name: 'Harbour' } });
  expect(await admin.call(api.create, { body: { id, plate: 'A' } })).toMatchObject({
    status: 400,
    data: { fields: { id: expect.any(String) } },
  });
});

test('a device keeps what is open or recent, always what it is assigned, and is told when a record grows old', async () => {
  const { admin, server, signedIn } = await scene();
  const type = await designType(admin, { ...faultReports, keep: { open: true, days: 7 } });
  const kim = await signedIn({ username: 'kim', perms: [type.access, type.permission('add')] });
  const report = async (title, author = admin) =>
    (await author.must(type.api.create, { body: { title } })).id;
  const [open, closed, assigned] = [
    await report('Open', kim),
    await report('Closed'),
    await report('Assigned'),
  ];
  for (const step of ['finish', 'approve'])
    await admin.must(type.api.step, { params: { id: closed, step }, body: {} });
  await admin.must(type.api.assign, { params: { id: assigned }, body: { assigneeId: kim.id } });
  const kept = async (query?) =>
    (await kim.must(type.api.sync, { query })).rows.map(({ id }) => String(id)).toSorted();
  const { cursor, total } = await kim.must(type.api.sync);
  expect(total).toBe(3);

  await server.clock.pass(8 * day);
  await removeExpired(server);
  await server.clock.pass(-8 * day);
  expect(await kim.must(type.api.sync, { query: { cursor } })).toMatchObject({
    removed: [closed],
    total: 2,
  });
  expect(await kept({ all: true })).toEqual([open, closed, assigned]);
  expect((await kim.must(type.api.page)).total).toBe(3);

  await designType(admin, { ...faultReports, keep: { mine: true } });
  await report('Another’s');
  expect(await kim.call(type.api.sync, { query: { cursor } })).toMatchObject({ status: 409 });
  expect(await kept()).toEqual([open, assigned]);
});

test('choices and states sort as their type lists them, however many there are', async () => {
  const { admin } = await scene();
  const listed = ['low', 'normal', 'high'];
  for (const others of [0, 30]) {
    const values = [...listed, ...Array.from({ length: others }, (_, at) => `other${at}`)];
    const options = values.map((value) => ({ value, label: { en: value } }));
    const priority = { id: 'priority', kind: 'choice', label: { en: 'Priority' }, options };
    const fields = [...faultReports.fields, priority];
    const type = await designType(admin, { ...faultReports, key: `faults${others}`, fields });
    for (const one of ['high', null, 'low', 'normal', 'low']) {
      const { id } = await admin.must(type.api.create, { body: { title: 'Leak', priority: one } });
      if (!one) await admin.must(type.api.step, { params: { id, step: 'finish' }, body: {} });
    }
    const by = async (field, query?) =>
      (await admin.must(type.api.page, { query: { field, ...query } })).list.map((row) => row[field]);

    expect(await by('priority')).toEqual(['low', 'low', 'normal', 'high', null]);
    expect(await by('priority', { direction: 'DESC', pageNum: 2, pageSize: 3 })).toEqual(['low', null]);
    expect(await by('state')).toEqual(['open', 'open', 'open', 'open', 'done']);
  }
});

test('the conflict of a delete tells no values to someone who may not list them', async () => {
  const { admin, signedIn } = await scene();
  const type = await designType(admin, faultReports);
  const { id } = await admin.must(type.api.create, { body: { title: 'Secret' } });
  const kim = await signedIn({ username: 'kim', perms: [type.permission('delete')] });
  const deleting = { params: { ids: id }, body: { base: { title: 'Guess' } } };

  expect((await admin.call(type.api.remove, deleting)).status).toBe(409);
  expect((await kim.call(type.api.remove, deleting)).status).toBe(403);
});
