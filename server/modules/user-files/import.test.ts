import { describe, expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { rosterScene } from '../../../tests/support/roster-scene';
import { cellsIn, csv, sample, staffLines } from '../../../tests/support/rosters';
import { day, minute } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';

test('a dry run answers as the import will, and saves nothing', async () => {
  const { importing, people } = await rosterScene();
  const preview = await importing(sample('mistakes.csv'), { dryRun: true });
  expect(await people()).toEqual([]);
  expect(preview.newUsers).toEqual([]);

  const result = await importing(sample('mistakes.csv'));
  expect(result).toEqual({ ...preview, id: result.id, newUsers: result.newUsers });
  expect(await people()).toMatchObject(result.newUsers);
  expect(result.newUsers).toHaveLength(2);
});

test('existing users change only on request, and an empty cell or a missing column keeps its value', async () => {
  const { importing, people } = await rosterScene();
  await importing(sample('clean.csv'));
  const before = await people();
  const file = csv(
    'Username,Mobile,Email,Status',
    'AOKAFOR,+15550100,,Disabled',
    'mnovak,,marek@example.com,',
  );

  expect(await importing(file)).toMatchObject({
    unchanged: 1,
    messageList: [expect.stringContaining('updating was not asked for')],
  });
  expect(await people()).toEqual(before);

  expect(await importing(file, { update: true })).toMatchObject({
    updated: 1,
    unchanged: 1,
    invalidCount: 0,
  });
  expect(await people()).toEqual(
    before.with(1, { ...before[1], mobile: '+15550100', status: 0, updateTime: expect.any(String) }),
  );
});

test('an import reaches the log and the devices, and ends the sessions of those it disables', async () => {
  const { admin, importing, signedIn } = await rosterScene();
  const kim = await signedIn({ username: 'kim' });
  const { cursor } = await admin.must(userApi.sync);
  const file = csv('Username,Name,Roles,Status,Dept', 'kim,,,Disabled', 'lee,Lee,STAFF,,HQ', 'bad,,,');
  await importing(file, { update: true, dryRun: true });
  await importing(file, { update: true });

  const { rows } = await admin.must(userApi.sync, { query: { cursor } });
  expect(rows.map((user) => user.username).toSorted()).toEqual(['kim', 'lee']);
  expect(await kim.call(accountApi.me)).toMatchObject({ status: 401 });
  const { list } = await admin.must(logApi.page, { query: { module: 'users', field: 'id' } });
  expect(list.map((entry) => entry.content)).toEqual([
    'Preview a file of users',
    'Import user Lee (lee)',
    'Import user kim',
    'Import a file of users',
  ]);
  const { changes } = await admin.must(logApi.entry, { params: { id: list[3].id } });
  expect(changes.map(({ label, after }) => `${label} ${after}`)).toEqual([
    'File users.csv',
    'Added 1',
    'Updated 1',
    'Unchanged 0',
    'Bad rows 1',
  ]);
});

test.each(['xlsx', 'csv'])('bad rows come back as %s, to be fixed and imported', async (format) => {
  const { admin, importing, people, newDepartment, newRole } = await rosterScene();
  const { id } = await importing(sample('mistakes.csv'));
  const file = await admin.must(userFileApi.rejected, { params: { id }, query: { format } });

  const cells = await cellsIn(file);
  expect(cells).toHaveLength(6);
  expect(cells[3]).toEqual([
    'brole',
    'Bad Role',
    '',
    '',
    '',
    'PILOT',
    'HQ',
    '',
    '5',
    'Roles: There is no role “PILOT”',
  ]);

  await newRole('PILOT');
  await newDepartment('MOON');
  expect(await importing(file)).toMatchObject({
    added: 2,
    invalidCount: 2,
    ignoredColumns: ['Row', 'Problem'],
  });
  expect(await people()).toHaveLength(4);
});

describe('progress', () => {
  test('is told between batches, to the importer alone, and is kept for a day', async () => {
    const { server, admin, importing, signedIn } = await rosterScene();
    const params = { id: crypto.randomUUID() };
    const asked = [];
    server.bus.subscribe(() => asked.push(admin.must(userFileApi.progress, { params })));
    const result = await importing(csv(...staffLines(2200), 'person1,Again,STAFF,HQ'), params);

    expect((await Promise.all(asked))[0]).toMatchObject({ state: 'running', total: 2201 });
    expect(result.rows).toHaveLength(101);
    expect(result.messageList).toEqual(['Row 2202. Username: Row 2 has the same username']);
    await server.restart();
    expect(await admin.must(userFileApi.progress, { params })).toMatchObject({
      state: 'finished',
      added: 2200,
      invalidCount: 1,
    });
    expect(await admin.call(userFileApi.import, { query: params, file: sample('clean.csv') })).toMatchObject({
      status: 400,
    });

    const other = await signedIn({ username: 'kim', perms: ['sys:user:import'] });
    expect(await other.call(userFileApi.progress, { params })).toMatchObject({ status: 404 });
    expect(await other.call(userFileApi.rejected, { params })).toMatchObject({ status: 404 });

    server.clock.advance(day);
    await removeExpired(server);
    expect(await server.db.selectFrom('userImportRejects').selectAll().execute()).toEqual([]);
  });

  test('says how far an import got before its author lost the right, and the same file then finishes it', async () => {
    const { server, admin, importing, signedIn } = await rosterScene();
    const kim = await signedIn({ username: 'kim', perms: ['sys:user:import', 'sys:user:query'] });
    const params = { id: crypto.randomUUID() };
    const file = csv(...staffLines(3000));
    let revoked;
    server.bus.subscribe(() => (revoked ??= server.setPerms(kim.roleId, [])));

    expect(await kim.call(userFileApi.import, { file, query: params })).toMatchObject({ status: 403 });
    await server.setPerms(kim.roleId, ['sys:user:import', 'sys:user:query']);
    const { state, added } = await kim.must(userFileApi.progress, { params });
    expect(state).toBe('stopped');
    expect((await admin.must(userApi.page, { query: { keywords: 'person' } })).total).toBe(added);
    expect(await importing(file, {}, kim)).toMatchObject({
      unchanged: added,
      added: 3000 - added,
      invalidCount: 0,
    });
  });

  test.for([3, -3])(
    'counts an import as stopped once its node is silent and the clock %i minutes on',
    async (minutes) => {
      const { server, admin, importing } = await rosterScene();
      const { id } = await importing(sample('clean.csv'));
      await server.db.updateTable('userImports').set({ state: 'running' }).execute();
      await server.db
        .updateTable('userImports')
        .set({ updateTime: server.clock.now() - minutes * minute })
        .execute();
      expect(await admin.must(userFileApi.progress, { params: { id } })).toMatchObject({
        state: 'stopped',
        added: 5,
      });
    },
  );
});

describe('access', () => {
  async function withManager(perms = ['sys:user:import', 'sys:user:edit', 'sys:user:export']) {
    const stage = await rosterScene();
    const [field, finance] = [await stage.newDepartment('Field'), await stage.newDepartment('Finance')];
    const depot = await stage.newDepartment('Depot', field);
    await stage.newUser('inside', { deptId: depot });
    await stage.newUser('outside', { deptId: finance });
    await stage.newUser('stronger', { deptId: field, roleIds: [stage.roles.administrator] });
    const manager = await stage.signedIn({
      username: 'manager',
      perms,
      deptId: field,
      dataScope: dataScopes.departmentAndBelow,
    });
    return { ...stage, manager, finance };
  }

  test('an import stays within the data scope and the rights of its author', async () => {
    const { importing, people, manager, newRole } = await withManager();
    await newRole('OFF', { status: 0, dataScope: dataScopes.self });
    const before = await people();
    const refused = {
      'a,A,STAFF,Finance,': 'Department: There is no department “Finance” in your data scope',
      'b,B,STAFF,,': 'Department: This is required',
      'c,C,ADMIN,Field,': 'Roles: You cannot grant a role with rights that you lack',
      'd,D,"STAFF,ROOT",Field,': 'Roles: You cannot grant a role with rights that you lack',
      'e,E,OFF,Field,': 'Roles: This role is disabled or does not exist',
      'outside,Taken over,,Field,': 'Username: This username is taken',
      'admin,Taken over,,,': 'Username: This username is taken',
      'stronger,,STAFF,,': 'Username: This user holds rights that you do not',
      'inside,,ADMIN,,': 'Roles: You cannot grant a role with rights that you lack',
      'manager,,STAFF,,': 'Roles: An import cannot change this for your own account',
    };
    const header = 'Username,Name,Roles,Department,Status';
    expect(
      (await importing(csv(header, ...Object.keys(refused)), { update: true }, manager)).messageList,
    ).toEqual(Object.values(refused).map((reason, at) => `Row ${at + 2}. ${reason}`));
    expect(await people()).toEqual(before);

    const allowed = csv(header, 'new,New,STAFF,Depot,', 'inside,Moved,,Field,', 'manager,Renamed,,,');
    expect(await importing(allowed, { update: true }, manager)).toMatchObject({ added: 1, updated: 2 });
  });

  test('the department for rows without one is checked too', async () => {
    const { importing, manager, finance } = await withManager();
    expect(
      (await importing(csv('Username,Name,Roles', 'a,A,STAFF'), { deptId: finance }, manager)).messageList,
    ).toEqual(['Row 2. Department: This is outside your data scope']);
  });

  test('not even ROOT disables or demotes itself by a file', async () => {
    const { importing } = await rosterScene();
    for (const row of ['admin,STAFF,', 'admin,,Disabled']) {
      expect((await importing(csv('Username,Roles,Status', row), { update: true })).messageList).toEqual([
        expect.stringContaining('your own account'),
      ]);
    }
  });

  test('the right to import alone neither updates users nor confirms their details', async () => {
    const { importing, manager } = await withManager(['sys:user:import']);
    const file = csv('Username,Name', 'inside,inside');
    expect(await manager.call(userFileApi.import, { file, query: { update: true } })).toMatchObject({
      status: 403,
    });
    expect((await importing(file, {}, manager)).messageList).toEqual([
      'Row 2. Username: This username is taken',
    ]);
  });

  test('an export and a template hold only what is in scope, and that export imports back unchanged', async () => {
    const { importing, manager, finance } = await withManager();
    const file = await manager.must(userFileApi.export, { query: { field: 'username' } });
    expect((await cellsIn(file)).map(([username]) => username)).toEqual([
      'Username',
      'inside',
      'manager',
      'stronger',
    ]);
    expect(await importing(file, { update: true }, manager)).toMatchObject({ unchanged: 3, invalidCount: 0 });
    expect(
      await cellsIn(await manager.must(userFileApi.export, { query: { deptId: finance } })),
    ).toHaveLength(1);

    const guide = (await cellsIn(await manager.must(userFileApi.template), 1)).flat().join();
    expect(guide).toMatch(/Staff.*Depot/);
    expect(guide).not.toMatch(/Finance|dministrator/);
  });
});
