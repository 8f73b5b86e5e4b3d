import { expect, test } from 'vitest';
import { departmentFiles } from '#contract/department-files';
import { itemFiles } from '#contract/item-files';
import { dataScopes } from '#contract/roles';
import { filesOfType } from '#contract/sheets/list-files';
import { cellsIn } from '../../tests/support/rosters';
import { scene } from '../../tests/support/server-scene';
import { coded, depots, vehicles } from '../../tests/support/vehicle-types';

const exported = async (caller, files, query = {}, params = {}) =>
  cellsIn(await caller.must(files.api.export, { params, query: { format: 'csv', ...query } }));
const firstCells = async (...asked) => (await exported(...asked)).slice(1).map(([first]) => first);

test('departments come after their parents in any order, within the reader’s scope', async () => {
  const { admin, newDepartment, signedIn } = await scene({ coded });
  const west = await newDepartment('West');
  await newDepartment('Alps', await newDepartment('Coast', west));
  await newDepartment('Bay', west);

  expect(await exported(admin, departmentFiles, { field: 'name' })).toEqual([
    ['Name', 'Code', expect.stringContaining('Parent'), 'Order', 'Status'],
    ...[
      ['HQ', ''],
      ['West', ''],
      ['Bay', 'West'],
      ['Coast', 'West'],
      ['Alps', 'Coast'],
    ].map(([name, parent]) => [name, name, parent, expect.any(String), 'Active']),
  ]);
  expect(await firstCells(admin, departmentFiles, { keywords: 'bay' })).toEqual(['Bay']);
  const dataScope = dataScopes.department;
  const local = await signedIn({ username: 'local', perms: ['sys:dept:query'], deptId: west, dataScope });
  expect(await firstCells(local, departmentFiles)).toEqual(['West']);
});

test('a file of items holds those of one dictionary, filtered and in order', async () => {
  const { admin, newDictionary, newItem } = await scene({ coded });
  await newDictionary('sizes');
  for (const [value, status] of Object.entries({ a: 1, b: 0, c: 1 }))
    await newItem('sizes', value, { status });

  const query = { status: 1, field: 'label', direction: 'DESC' };
  expect(await firstCells(admin, itemFiles, query, { code: 'sizes' })).toEqual(['c', 'a']);
});

test('a record type is exported in words, with its numbers as numbers', async () => {
  const { admin, newDepartment } = await scene({ coded });
  const depot = await admin.must(depots.api.create, { body: { name: '=Yard' } });
  const body = {
    plate: '007',
    status: 'ok',
    owner: await newDepartment('Field'),
    depot: depot.id,
    load: 1.25,
    electric: true,
    due: '2026-03-01',
    seenAt: '2026-03-01T20:30:00Z',
    levels: ['L', 'H'],
    phone: '+447700900142',
  };
  await admin.must(vehicles.api.create, { body });
  await admin.must(vehicles.api.create, { body: { plate: 'other' } });

  const query = { format: 'xlsx', tz: 'Asia/Shanghai', depot: depot.id };
  const [header, ...rows] = await exported(admin, filesOfType(vehicles), query);
  expect(
    rows.map((row) => Object.fromEntries(header.map((heading, at) => [heading, row[at]]))),
  ).toMatchObject([
    {
      Plate: '007',
      Condition: 'In service',
      Driver: 'Admin',
      Owner: 'Field',
      Depot: '=Yard',
      Load: 1.25,
      Electric: 'Yes',
      'Service due': '2026-03-01',
      'Last seen (Asia/Shanghai)': '2026-03-02 04:30:00',
      Levels: expect.stringMatching(/^(Low, High|High, Low)$/),
      Phone: '+447700900142',
    },
  ]);
  expect((await exported(admin, filesOfType(depots)))[1]).toEqual([
    'D-1',
    "'=Yard",
    '',
    'Admin',
    'HQ',
    expect.any(String),
    depot.id,
  ]);
});

test('a type’s export needs its own permission, and holds only what is in the reader’s scope', async () => {
  const { admin, signedIn } = await scene({ coded });
  const perms = (...names) => names.map((name) => depots.permission(name));
  const own = await signedIn({ username: 'own', perms: perms('add', 'export'), dataScope: dataScopes.self });
  const viewer = await signedIn({ username: 'viewer', perms: perms('query') });
  await admin.must(depots.api.create, { body: { name: 'Theirs' } });
  await own.must(depots.api.create, { body: { name: 'Mine' } });

  expect(await firstCells(own, filesOfType(depots))).toEqual(['D-2']);
  expect(await viewer.call(filesOfType(depots).api.export, { params: {} })).toMatchObject({ status: 403 });
});
