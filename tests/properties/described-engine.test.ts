import { expect, test, vi } from 'vitest';
import { configApi } from '#contract/config';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { menuApi } from '#contract/menus';
import { noticeApi } from '#contract/notices';
import { defineType } from '#contract/records/define-type';
import { recordKinds } from '#contract/records/registry';
import { dataScopes, roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { engineOf } from '../../server/db/connect';
import { migrate } from '../../server/db/migrate';
import { fieldChangeWriter } from '../../server/modules/logs/field-changes';
import { migrationsOf } from '../../server/records/migrations';
import { listTable } from '../../server/records/table';
import { scene } from '../support/server-scene';
import { depots, vehicles } from '../support/types';

vi.mock('#modules/index', () => import('../support/types'));

const { api } = vehicles;
const everyRight = ['query', 'add', 'edit', 'delete'].map((action) => `app:vehicles:${action}`);
const add = async (caller, body) => (await caller.must(api.create, { body })).id;
const formOf = (caller, id) => caller.must(api.form, { params: { id } });

async function changesTo(reader, recordId) {
  const { list } = await reader.must(logApi.page, { query: { recordId, outcome: 'success' } });
  const entries = await Promise.all(list.map(({ id }) => reader.must(logApi.entry, { params: { id } })));
  return entries.map(({ changes }) => Object.fromEntries(changes.map(({ label, after }) => [label, after])));
}

test('a value of every kind comes back as it was stored, and the log words it without an id', async () => {
  const { admin, newUser, newDepartment } = await scene();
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
  const { signedIn, newDepartment } = await scene();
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
  const { admin, signedIn, newUser, newDepartment } = await scene();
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
    ['driver', await newUser('elsewhere')],
    ['driver', await newUser('disabled', { status: 0, deptId: stored.owner })],
    ['crew', [kim.id, 'nobody']],
    ['owner', await newDepartment('South')],
    ['owner', '0'],
    ['depot', (await admin.must(depots.api.create, { body: { name: 'Unseen' } })).id],
    ['levels', ['L', 'none']],
    ['plate', 'TAKEN'],
    ['colour', 'red'],
    ['deptId', null],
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
  expect(await kim.must(api.page)).toMatchObject({ list: [stored], total: 1 });
});

test('the released lists still ignore a field that they do not have', async () => {
  const { admin } = await scene();
  const body = { configName: 'Gate', configKey: 'gate', configValue: '1', colour: 'red' };
  const params = await admin.must(configApi.create, { body });
  expect(await admin.call(configApi.update, { params, body })).toMatchObject({ status: 200 });
});

test('a reference that the record had stays valid, and keeps its name, once its target is out of reach', async () => {
  const { admin, newUser } = await scene();
  const driver = await newUser('kim', { nickname: 'Kim Lee' });
  const id = await add(admin, { plate: 'A', driver });
  await admin.must(userApi.remove, { params: { ids: driver } });
  await admin.must(api.update, { params: { id }, body: { ...(await formOf(admin, id)), seats: 3 } });
  expect((await admin.must(api.page)).list).toMatchObject([{ seats: 3, names: { [driver]: 'Kim Lee' } }]);
});

test('two edits of a set keep what each added and removed; two of any other field clash', async () => {
  const { admin } = await scene();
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

test('data scope holds for the list, sync, the form, writes and the log', async () => {
  const { admin, signedIn, newDepartment } = await scene();
  const north = await newDepartment('North');
  const [yard, south] = [await newDepartment('Yard', north), await newDepartment('South')];
  const person = (username, deptId, dataScope) =>
    signedIn({ username, deptId, dataScope, perms: [...everyRight, 'sys:log:query'] });
  const people = {
    all: await person('all', south, dataScopes.everything),
    below: await person('below', north, dataScopes.departmentAndBelow),
    north: await person('north', north, dataScopes.department),
    own: await person('own', north, dataScopes.self),
    yard: await person('yard', yard, dataScopes.self),
  };
  const ids = {};
  for (const [plate, author] of Object.entries(people)) ids[plate] = await add(author, { plate, seats: 77 });
  const seen = {
    all: ['all', 'below', 'north', 'own', 'yard'],
    below: ['below', 'north', 'own', 'yard'],
    north: ['below', 'north', 'own'],
    own: ['own'],
    yard: ['yard'],
  };

  const platesOf = (rows) => rows.map(({ plate }) => plate).toSorted((a, b) => a.localeCompare(b));
  for (const [name, reader] of Object.entries(people)) {
    expect(platesOf((await reader.must(api.page)).list)).toEqual(seen[name]);
    expect(platesOf((await reader.must(api.sync)).rows)).toEqual(seen[name]);
    for (const [plate, id] of Object.entries(ids)) {
      const isSeen = seen[name].includes(plate);
      expect(JSON.stringify(await changesTo(reader, id)).includes('"77"'), `${name} ${plate}`).toBe(isSeen);
      if (isSeen) continue;
      const input = { params: { id, ids: id }, body: { seats: 1 } };
      for (const endpoint of [api.update, api.remove])
        expect((await reader.call(endpoint, input)).status).toBe(403);
      expect((await reader.call(api.form, { params: { id } })).status).toBe(403);
    }
  }

  // Moving its author puts their entries, but not their record, in another manager's sight.
  await admin.must(userApi.update, { params: { id: people.yard.id }, body: { deptId: north } });
  expect(await changesTo(people.north, ids.yard)).toMatchObject([
    { Seats: expect.stringMatching(/^\(only for/) },
  ]);
  // A deleted record stays in the scope that it was in.
  await admin.must(api.remove, { params: { ids: `${ids.own},${ids.yard}` } });
  expect((await changesTo(people.north, ids.own)).at(-1)).toMatchObject({ Seats: '77' });
  expect(JSON.stringify(await changesTo(people.north, ids.yard))).not.toContain('"77"');
});

test('a manager’s device drops what leaves their scope with a deleted department', async () => {
  const { admin, signedIn, newDepartment } = await scene();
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

test('a team’s field is not taken for a built-in one of the same id', async () => {
  const { admin, server } = await scene();
  const params = { id: await add(admin, { plate: 'Van', status: 'ok' }) };
  await admin.must(api.update, { params, body: { status: 'Broken' } });
  expect((await admin.must(logApi.recent))[0].content).toBe('Edited vehicle Van');

  const options = [{ value: 'hot', label: { en: 'Hot' } }];
  const fields = ['params', 'menuIds'].map((id) => ({ id, kind: 'choice', label: { en: id }, options }));
  const unregister = recordKinds.register({ ...depots, resource: 'app-meals', fields });
  const changes = JSON.stringify({ params: { after: ['hot'] }, menuIds: { after: ['hot'] } });
  const rows = await fieldChangeWriter(server.db, 'en')({ resource: 'app-meals', disclosed: 1, changes });
  unregister();
  expect(rows.map(({ label, after }) => `${label}: ${after}`)).toEqual(['params: Hot', 'menuIds: Hot']);
});

test('a type has its page and buttons in the menu, and only their holders can hand them on', async () => {
  const { admin, signedIn } = await scene();
  expect(JSON.stringify(await admin.must(menuApi.routes))).toContain('app-vehicles/index');
  const driver = await signedIn({ username: 'driver', perms: ['app:vehicles:delete'] });
  const manager = await signedIn({ username: 'manager', perms: ['sys:user:add'] });
  const offered = (await manager.must(roleApi.options)).map(({ value }) => value);
  expect(offered).toContain(manager.roleId);
  expect(offered).not.toContain(driver.roleId);
});

test('the log words a kind of record for as long as it is registered, with no restart', async () => {
  const { admin } = await scene();
  await add(admin, { plate: 'AB12' });
  const headings = async () => (await admin.call(logApi.page, { query: { module: 'app-vehicles' } })).data;

  const unregister = recordKinds.register({ ...vehicles, name: { en: 'Vans' }, noun: { en: 'van' } });
  expect((await headings()).list).toMatchObject([{ module: 'Vans', content: 'Add van AB12' }]);
  expect((await admin.must(logApi.page, { query: { keywords: 'add van' } })).total).toBe(1);
  unregister();
  expect(await headings()).toMatchObject({ fields: { module: expect.any(String) } });
  recordKinds.register(vehicles);
});

test('a field that is added to a type gets its column, empty in the rows that are there', async () => {
  const { admin, server } = await scene();
  await admin.must(depots.api.create, { body: { name: 'Harbour' } });
  const others = vehicles.fields.filter(({ id }) => id !== 'plate');
  const migrationsFor = (fields) =>
    Object.fromEntries(
      [vehicles, defineType({ ...depots.definition, fields })].flatMap((type) =>
        Object.entries(migrationsOf(type)).map(([step, up]) => [`${type.resource}-${step}`, up]),
      ),
    );
  const engine = engineOf(process.env.OUTPOST_TEST_POSTGRES ?? ':memory:');

  await migrate(server.db, engine, { own: migrationsFor([...depots.fields, ...others]) });
  const table = listTable(defineType({ ...depots.definition, fields: [...depots.fields, ...others] }));
  const [row] = (await table.all(server.db).execute()).map(table.present);
  expect(row).toMatchObject({ name: 'Harbour', vin: '', crew: [], electric: false, load: null, place: null });

  const archived = others.map((field) => ({ ...field, archived: true }));
  await migrate(server.db, engine, { own: migrationsFor([...depots.fields, ...archived]) });
  await expect(migrate(server.db, engine, { own: migrationsFor(depots.fields) })).rejects.toThrow(
    /app-depots-field-/,
  );
});
