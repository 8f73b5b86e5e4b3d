import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { dataScopes } from '#contract/roles';
import { flatten } from '#contract/tree';
import { userFileApi } from '#contract/user-files';
import { rosterScene } from '../../../tests/support/roster-scene';
import { cellsIn, csv, sample, staffLines } from '../../../tests/support/rosters';

const header = 'Username,Name,Roles,Department';
const departmentsOf = async (admin) => flatten(await admin.must(departmentApi.tree)).map(({ name }) => name);

test('unknown values are grouped, and can be mapped, left out or created', async () => {
  const { admin, importing, people, roles, hq } = await rosterScene();
  const inDepot = Array.from(
    { length: 600 },
    (_, at) => `u${at},U,Fitter,${at % 2 ? 'Field depot' : 'FIELD DEPOT'}`,
  );
  const file = csv(header, ...inDepot, 'a,A,"Fitter; Pilot",HQ / North / Yard', 'b,B,STAFF,Head office');
  const first = await importing(file, { dryRun: true });
  expect(first.unknown.map(({ field, text, rows, canCreate }) => [field, text, rows, canCreate])).toEqual([
    ['roleIds', 'Fitter', 601, false],
    ['deptId', 'FIELD DEPOT', 600, true],
    ['roleIds', 'Pilot', 1, false],
    ['deptId', 'HQ / North / Yard', 1, true],
    ['deptId', 'Head office', 1, true],
  ]);

  const values = [
    { field: 'roleIds', text: 'fitter', to: roles.staff },
    { field: 'roleIds', text: 'Pilot', to: null },
    { field: 'deptId', text: 'Field depot', createUnder: hq },
    { field: 'deptId', text: 'HQ / North / Yard', createUnder: '0' },
    { field: 'deptId', text: 'Head office', to: hq },
    { field: 'deptId', text: 'Not in the file', createUnder: hq },
  ];
  const preview = await importing(file, { dryRun: true, mapping: { values } });
  expect(preview).toMatchObject({
    added: 602,
    newDepartments: ['HQ / FIELD DEPOT', 'HQ / North', 'HQ / North / Yard'],
    unknown: Array.from({ length: 5 }, () => ({ answered: true })),
  });
  expect(await departmentsOf(admin)).toEqual(['HQ']);

  const result = await importing(file, { mapping: { values } });
  expect(result).toMatchObject({ added: 602, newDepartments: preview.newDepartments });
  expect(result.newUsers.at(-2)).toMatchObject({ username: 'a', deptName: 'Yard' });
  expect((await people()).slice(0, 3).map((user) => user.deptName)).toEqual(['Yard', 'HQ', 'FIELD DEPOT']);
  expect(await importing(file, { mapping: { values } })).toMatchObject({
    unchanged: 602,
    newDepartments: [],
  });
  expect(await departmentsOf(admin)).toHaveLength(4);
});

test('an answer or a default gives no more than the form would', async () => {
  const { importing, signedIn, newDepartment, roles, hq } = await rosterScene();
  const deptId = await newDepartment('Field');
  const manager = (username, perms) =>
    signedIn({
      username,
      perms: ['sys:user:import', ...perms],
      deptId,
      dataScope: dataScopes.departmentAndBelow,
    });
  const file = csv(header, 'a,A,STAFF,Yard', 'b,B,Boss,Field', 'c,C,,Field');
  const values = [
    { field: 'deptId', text: 'Yard', createUnder: hq },
    { field: 'roleIds', text: 'Boss', to: roles.administrator },
  ];

  const kim = await manager('kim', []);
  expect((await importing(file, { dryRun: true }, kim)).unknown[0]).toMatchObject({ canCreate: false });
  expect(await kim.call(userFileApi.import, { file, fields: { mapping: { values } } })).toMatchObject({
    status: 403,
  });
  const max = await manager('max', ['sys:dept:add']);
  expect(await importing(file, { mapping: { values }, roleId: roles.administrator }, max)).toMatchObject({
    newDepartments: [],
    messageList: [
      'Row 2. Department: This is outside your data scope',
      'Row 3. Roles: You cannot grant a role with rights that you lack',
      'Row 4. Roles: You cannot grant a role with rights that you lack',
    ],
  });
});

test('a new user needs an enabled department, as in the form', async () => {
  const { admin, importing, newDepartment, people } = await rosterScene();
  const id = await newDepartment('Closed');
  await admin.must(departmentApi.update, { params: { id }, body: { status: 0 } });
  const file = csv(header, 'a,A,STAFF,', 'b,B,STAFF,Closed');

  expect(await importing(file)).toMatchObject({
    missing: { deptId: 1 },
    unknown: [{ text: 'Closed', canCreate: false }],
    messageList: [
      'Row 2. Department: This is required',
      'Row 3. Department: The department “Closed” is disabled',
    ],
  });
  expect((await importing(file, { deptId: id })).messageList[0]).toBe(
    'Row 2. Department: This department is disabled',
  );
  expect(await people()).toEqual([]);
});

test('a file without departments goes into the only one, and otherwise needs a default', async () => {
  const { importing, newDepartment, people } = await rosterScene();
  await importing(sample('number-formats.xlsx'));
  expect((await people()).map((user) => `${user.mobile} ${user.deptName}`).toSorted()).toEqual(
    ['+447700900143', '07700900142', '13800138000'].map((mobile) => `${mobile} HQ`),
  );
  expect(await importing(csv(header, 'a,A,STAFF,'))).toMatchObject({ missing: { deptId: 1 } });
  await newDepartment('North');
  expect(await importing(csv('Username,Name,Roles', 'a,A,STAFF'))).toMatchObject({ missing: { deptId: 1 } });
});

test('the preview shows the one changed row among many, field by field, and no default touches it', async () => {
  const { importing, newDepartment, roles } = await rosterScene();
  await newDepartment('North');
  const lines = staffLines(1200);
  await importing(csv(...lines));
  const file = csv(...lines.with(1150, 'person1150,Renamed,,North'), 'new,New,,HQ');
  const changes = [
    { field: 'nickname', before: 'Person 1150', after: 'Renamed' },
    { field: 'deptId', before: 'HQ', after: 'North' },
  ];
  const query = { dryRun: true, roleId: roles.administrator };

  const preview = await importing(file, { ...query, update: true });
  expect(preview).toMatchObject({ unchanged: 1199, changedFields: { nickname: 1, deptId: 1 } });
  expect(preview.rows.slice(-2)).toMatchObject([
    { row: 1151, outcome: 'updated', title: 'Renamed', changes },
    {
      outcome: 'added',
      changes: expect.arrayContaining([{ field: 'roleIds', before: '', after: 'Administrator' }]),
    },
  ]);
  const unasked = await importing(file, query);
  expect(unasked.needUpdate).toBe(1);
  expect(unasked.rows.at(-2)).toMatchObject({ outcome: 'rejected', changes });
});

test.each(['csv', 'xlsx'])(
  'rows to fix, as %s, keep every cell, and stay bad until they are fixed',
  async (format) => {
    const { admin, importing } = await rosterScene();
    const toFix = ({ id }) => admin.must(userFileApi.rejected, { params: { id }, query: { format } });
    const file = await toFix(
      await importing(csv('Login,Badge,Roles,Department,Name', 'novak,17,STAFF,HQ,Novak, Marek')),
    );
    const expected = [
      ['Login', 'Badge', 'Roles', 'Department', 'Name', 'Extra cell', 'Status', 'Row', 'Problem'],
      [
        'novak',
        '17',
        'STAFF',
        'HQ',
        'Novak',
        'Marek',
        '',
        '2',
        expect.stringContaining('more cells than the header'),
      ],
    ];
    expect(await cellsIn(file)).toEqual(expected);
    const [headings, cells] = await cellsIn(await toFix(await importing(file)));
    expect([headings.toSorted(), cells.toSorted()]).toEqual(
      (await cellsIn(file)).map((row) => row.toSorted()),
    );
  },
);

test('the bad rows that release 2.0.0 kept can still be downloaded', async () => {
  const { server, admin, importing } = await rosterScene();
  const { id } = await importing(csv(header, 'a,A,PILOT,HQ'));
  const row = {
    row: 2,
    outcome: 'rejected',
    values: { username: 'a' },
    errors: [{ field: 'roleIds', message: 'No' }],
  };
  await server.db
    .updateTable('userImportRejects')
    .set({ rows: JSON.stringify([row]) })
    .execute();
  const [headings, cells] = await cellsIn(await admin.must(userFileApi.rejected, { params: { id } }));
  expect([headings[0], cells[0], ...cells.slice(-2)]).toEqual(['Username', 'a', '2', 'Roles: No']);
});

test('one key with another mapping is another request', async () => {
  const { admin } = await rosterScene();
  const send = (mapping) =>
    admin.call(
      userFileApi.import,
      { file: csv(...staffLines(1)), fields: { mapping } },
      { headers: { 'idempotency-key': 'one-import' } },
    );
  expect([(await send({})).data.added, (await send({})).data.added]).toEqual([1, 1]);
  expect(await send({ headerRow: 1 })).toMatchObject({ status: 422 });
});
