import { expect, test } from 'vitest';
import { departmentFiles } from '#contract/department-files';
import { itemFiles } from '#contract/item-files';
import { logApi } from '#contract/logs';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { archiveOfType } from '#contract/sheets/archive';
import { filesOfType } from '#contract/sheets/list-files';
import { userFiles } from '#contract/user-files';
import { designType } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { types, vehicles } from '../../../tests/support/vehicle-types';

/** The newest entry: its heading, and then its details. */
async function latest(reader, language = 'en') {
  const options = { headers: { 'accept-language': language } };
  const [{ id }] = (await reader.must(logApi.page, { query: { keywords: 'export' } })).list;
  const { content, changes } = await reader.must(logApi.entry, { params: { id } }, options);
  return [content, ...changes.map(({ label, after }) => `${label} = ${after}`)];
}

test('every export is logged with its filters and its count, in the words of its reader', async () => {
  const { admin, newDepartment, newUser } = await scene();
  for (const { definition } of types) await designType(admin, definition);
  const deptId = await newDepartment('North');
  await newUser('kim', { deptId });
  await admin.must(vehicles.api.create, { body: { plate: 'A', owner: null } });
  const exported = async (endpoint, query = {}, params = {}) => {
    await admin.must(endpoint, { params, query });
    return latest(admin);
  };

  const filters = { keywords: 'ki', deptId, status: 1, createTime: ['', '2999-01-01'] };
  expect(await exported(userFiles.api.export, { ...filters, format: 'csv', field: 'username' })).toEqual([
    'Export users (1 row)',
    'Rows = 1',
    'Format = csv',
    'Filter: Search = ki',
    'Filter: Status = Active',
    'Filter: Department = North',
    'Filter: Created = … – 2999-01-01',
  ]);
  expect(await latest(admin, 'zh')).toEqual(
    expect.arrayContaining(['导出用户（1 行）', '筛选：状态 = 启用']),
  );
  expect(await exported(departmentFiles.api.export)).toEqual([
    'Export departments (2 rows)',
    'Rows = 2',
    'Format = xlsx',
    'Filter = None',
  ]);
  expect(await exported(itemFiles.api.export, {}, { code: 'notice_level' })).toContain(
    'Filter: Dictionary = notice_level',
  );
  expect(await exported(filesOfType(vehicles).api.export, { without: 'owner' })).toEqual([
    'Export vehicles (1 row)',
    'Rows = 1',
    'Format = xlsx',
    'Filter: Left empty = Owner',
  ]);
  expect(await exported(archiveOfType(vehicles).api.export)).toContain('Format = zip');
  expect(await exported(logApi.export, { keywords: 'export', module: 'users' })).toEqual([
    'Export log (1 row)',
    'Rows = 1',
    'Format = xlsx',
    'Filter: Search = export',
    'Filter: Module = Users',
  ]);
  expect((await admin.must(logApi.recent))[0].content).toBe('Added vehicle A');
});

test('Readers is exported as it is filtered, in either language, and logged under its notice', async () => {
  const { admin, newNotice, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const params = { id: await newNotice('=Stop', { requiresAck: 1 }) };
  await admin.must(noticeApi.publish, { params });
  await kim.must(myNoticeApi.acknowledge, { params });
  const csv = async (query, language) =>
    (
      await admin.must(
        noticeApi.exportReaders,
        { params, query: { format: 'csv', ...query } },
        { headers: { 'accept-language': language } },
      )
    ).text();

  expect(await csv({}, 'en')).toMatch(
    /"admin".*"Not opened".*\r\n.*"kim".*"Acknowledged","20[^"]*","20[^"]*","'=Stop"/,
  );
  expect((await csv({ isAcknowledged: 0 }, 'zh')).trim().split('\r\n')).toEqual([
    expect.stringContaining('确认时间（UTC）'),
    expect.stringContaining('未读'),
  ]);
  expect(await latest(admin)).toEqual([
    'Export the readers of notice =Stop (1 row)',
    'Rows = 1',
    'Format = csv',
    'Filter: Acknowledged = No',
  ]);
});

test("a device's export is logged by its word, for whoever has its author in scope", async () => {
  const { signedIn, newDepartment } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const reader = (username, deptId) =>
    signedIn({ username, deptId, perms: ['sys:log:query'], dataScope: dataScopes.department });
  const [kim, near, far] = [
    await signedIn({ username: 'kim', deptId: north }),
    await reader('near', north),
    await reader('far', south),
  ];
  const note = (body) => kim.call(logApi.noteExport, { body: { resource: 'users', rows: 1300, ...body } });

  await note({ filters: { status: 'odd', lastSignInTime: 7, gone: true } });
  expect(await latest(near)).toEqual([
    'Export users on a device (1,300 rows)',
    'Rows = 1300',
    'Format = csv',
    'Filter: Status = odd',
    'Filter: Last sign-in = 7 – …',
    'Filter: gone = true',
  ]);
  expect((await far.must(logApi.page, { query: { keywords: 'export' } })).total).toBe(0);
  expect(await note({ resource: 'nothing', filters: {} })).toMatchObject({ status: 400 });
});
