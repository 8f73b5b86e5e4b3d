import { describe, expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { rosterScene } from '../../../tests/support/roster-scene';
import { cellsIn, withSheetXml } from '../../../tests/support/rosters';

const names = [
  '=1+1',
  '＝1+1',
  'a",=1+1',
  "'=1+1",
  "'t Hooft",
  '-',
  '@a',
  '_x0041_',
  '<b>&amp;',
  '007',
  '𠮷 a; b',
];
const speaking = (language) => ({ headers: { 'accept-language': language } });

describe.each(['xlsx', 'csv'])('an export as %s', (format) => {
  test('keeps what looks like a formula in one cell of text', async () => {
    const { admin, newUser } = await rosterScene();
    for (const [at, nickname] of names.entries())
      await newUser(`u${at}`, { nickname, mobile: '+8613800002210' });
    const file = await admin.must(userFileApi.export, { query: { format, field: 'id', keywords: '+86' } });

    const rows = (await cellsIn(file)).slice(1);
    const guarded = ["'=1+1", "'＝1+1", 'a",=1+1', "''=1+1", "'t Hooft", "'-", "'@a", ...names.slice(7)];
    expect(rows.map((row) => row[1])).toEqual(format === 'csv' ? guarded : names);
    expect(rows[0][3]).toBe(format === 'csv' ? "'+8613800002210" : '+8613800002210');
  });

  test.each(['en', 'zh'])(
    'in %s imports back unchanged, and brings deleted users back the same',
    async (language) => {
      const { admin, roles, hq, importing, people, newUser, newDepartment, newRole } = await rosterScene();
      const sales = async (code, parentId) =>
        (await admin.must(departmentApi.create, { body: { name: 'Sales', code, parentId } })).id;
      const north = await newDepartment('North');
      const departments = [
        hq,
        north,
        await sales('S1', north),
        await sales('S2', await newDepartment('South')),
        await sales('S3', '0'),
      ];
      // Its name is what the built-in Staff is called in Chinese.
      const lookalike = await newRole('R1', { name: '员工' });
      const held = [[roles.staff], [lookalike, roles.staff], [await newRole('R2', { name: 'Day; night' })]];
      for (const [at, nickname] of names.entries()) {
        await newUser(`${['=', '00', 'u'][at % 3]}${at}`, {
          nickname,
          mobile: at % 2 ? '+8613800002210' : '0123456',
          gender: [null, 0, 1, 2][at % 4],
          status: at % 2,
          deptId: departments[at % 5],
          roleIds: held[at % 3],
        });
      }
      const before = await people();
      const file = await admin.must(userFileApi.export, { query: { format } }, speaking(language));

      expect(await importing(file, { update: true })).toMatchObject({
        unchanged: names.length + 1,
        messageList: [],
      });
      expect(await people()).toEqual(before);

      await admin.must(userApi.remove, { params: { ids: before.map((user) => user.id).join() } });
      expect(await importing(file)).toMatchObject({ added: names.length, messageList: [] });
      expect(await people()).toMatchObject(before.map(({ id, createTime, updateTime, ...fields }) => fields));
    },
  );
});

test('a workbook holds text cells only', async () => {
  const { admin, newUser } = await rosterScene();
  await newUser('007', { nickname: '=1+1', mobile: '13800002210' });
  let types;
  await withSheetXml(await admin.must(userFileApi.export), (xml) => {
    types = new Set(xml.match(/<c [^>]*[^/]>.../g).map((cell) => cell.replace(/ [rs]="\w+"/g, '')));
    return xml;
  });
  expect([...types]).toEqual(['<c t="inlineStr"><is']);
});

test('an export obeys every filter and the order, past one batch, with times in the reader’s zone', async () => {
  const { server, admin, roles, newDepartment } = await rosterScene();
  const field = await newDepartment('Field');
  const ids = await server.addUsers(1200, (number) => ({
    status: number % 2,
    ...(number <= 4 && { deptId: field }),
    ...(number === 9 && { roleIds: [roles.administrator] }),
  }));
  const createTime = Date.parse('2026-03-01T20:30:00Z');
  await server.db.updateTable('users').set({ createTime }).where('id', '=', ids[6]).execute();
  const exported = async (query) =>
    (
      await cellsIn(
        await admin.must(userFileApi.export, { query: { format: 'csv', field: 'username', ...query } }),
      )
    ).slice(1);
  const usernames = async (query) => (await exported(query)).map(([username]) => username);

  const disabled = await usernames({ status: 0, direction: 'DESC', pageSize: 1 });

  expect(disabled).toEqual(
    Array.from({ length: 600 }, (_, at) => `user${String(1200 - 2 * at).padStart(5, '0')}`),
  );
  expect(await usernames({ deptId: field, status: 1 })).toEqual(['user00001', 'user00003']);
  expect(await usernames({ keywords: 'USER 01200' })).toEqual(['user01200']);
  expect(await usernames({ roleIds: [roles.administrator] })).toEqual(['user00009']);
  expect(await exported({ createTime: ['2026-03-02', '2026-03-02'], tz: 'Asia/Shanghai' })).toEqual([
    [
      'user00007',
      'User 00007',
      'Male',
      '13800000007',
      'user00007@example.com',
      'Staff',
      'HQ',
      'Active',
      '2026-03-02 04:30:00',
      '',
      '',
    ],
  ]);
});

test.each([
  [
    'en',
    'User-import-template.xlsx',
    [
      'Username',
      'Name',
      'Gender',
      'Mobile',
      'Email',
      'Roles',
      'Department',
      'Status',
      'Employee number',
      'Job title',
    ],
  ],
  [
    'zh',
    '用户导入模板.xlsx',
    ['用户名', '姓名', '性别', '手机号', '邮箱', '角色', '部门', '状态', '工号', '职位'],
  ],
])('the template in %s imports once it is filled in', async (language, name, header) => {
  const { admin, importing, people } = await rosterScene();
  const file = await admin.must(userFileApi.template, {}, speaking(language));
  expect(file.name).toBe(name);
  expect(await cellsIn(file)).toEqual([header]);

  const typed = Object.entries({ A: '007', B: 'Kim', F: 'STAFF', G: 'HQ' }).map(
    ([column, text]) => `<c r="${column}2" t="inlineStr"><is><t>${text}</t></is></c>`,
  );
  await importing(
    await withSheetXml(file, (xml) => xml.replace(/(<row r="2">).*?(<\/row>)/, `$1${typed.join('')}$2`)),
  );
  expect(await people()).toMatchObject([{ username: '007', nickname: 'Kim', roleNames: 'Staff' }]);
});

describe('the log export', () => {
  test.each(['xlsx', 'csv'])(
    'as %s obeys the filters, and words each entry for its reader',
    async (format) => {
      const { admin, newUser } = await rosterScene();
      const id = await newUser('kim');
      await admin.must(userApi.update, { params: { id }, body: { nickname: '=1+1', status: 0 } });
      await admin.call(userApi.update, { params: { id }, body: { email: 'no' } });
      const exported = async (query, language = 'en') =>
        cellsIn(
          await admin.must(
            logApi.export,
            { query: { format, recordId: id, field: 'id', tz: 'Asia/Tokyo', ...query } },
            speaking(language),
          ),
        );

      const [header, , edited, refused] = await exported({});
      expect(header.slice(0, 2)).toEqual(['Time (Asia/Tokyo)', 'Operator']);
      expect(edited.slice(1, 8)).toEqual([
        'Admin',
        'admin',
        'Users',
        'Edit user =1+1 (kim)',
        'Done',
        '',
        'Name: kim → =1+1; Status: Active → Disabled',
      ]);
      expect(refused.slice(5, 7)).toEqual(['Refused', expect.stringContaining('Enter an address')]);
      expect((await exported({ outcome: 'failure' }, 'zh')).map((row) => row[5])).toEqual(['结果', '被拒绝']);
    },
  );

  test('holds only the entries in the reader’s scope', async () => {
    const { newDepartment, newUser, signedIn } = await rosterScene();
    const deptId = await newDepartment('Field');
    await newUser('inside', { deptId });
    await newUser('outside');
    const manager = await signedIn({
      username: 'manager',
      perms: ['sys:log:query'],
      deptId,
      dataScope: dataScopes.department,
    });

    const rows = await cellsIn(await manager.must(logApi.export, { query: { module: 'users' } }));
    expect(rows.map((row) => row[4])).toEqual(['Action', 'Add user inside']);
  });
});
