import { expect, test } from 'vitest';
import { codes } from '#contract/codes';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';

async function directory() {
  const stage = await scene();
  const names = async (query) =>
    (await stage.admin.must(userApi.page, { query })).list.map((user) => user.username);
  return { ...stage, names };
}

test('a row holds the normalised form and the names it refers to', async () => {
  const { admin, roles, newUser, newDepartment } = await directory();
  const deptId = await newDepartment('研发');
  const roleIds = [roles.staff, roles.administrator];
  const id = await newUser(' kim ', {
    deptId,
    roleIds,
    gender: '2',
    mobile: '+86 (138) 0000-0000',
    email: null,
  });

  expect((await admin.must(userApi.page, { query: { keywords: 'kim' } })).list).toMatchObject([
    {
      id,
      username: 'kim',
      gender: 2,
      mobile: '+8613800000000',
      email: '',
      deptName: '研发',
      roleIds: [roles.administrator, roles.staff],
      roleNames: 'Administrator,Staff',
    },
  ]);
});

test('a taken or changed username, and a missing department or role, are named by field', async () => {
  const { admin, roles, newUser } = await directory();
  const id = await newUser('José');
  const body = { username: 'new', nickname: 'New', roleIds: [roles.staff] };

  for (const fields of [{ username: 'JOSE' }, { deptId: 'gone' }, { roleIds: ['gone'] }]) {
    const created = await admin.call(userApi.create, { body: { ...body, ...fields } });
    const updated = await admin.call(userApi.update, { params: { id }, body: fields });
    for (const { status, data } of [created, updated]) {
      expect([status, Object.keys(data.fields)]).toEqual([400, Object.keys(fields)]);
    }
  }
});

test('two editors keep both their changes, or the second is told, and the path names the record', async () => {
  const { admin, newUser } = await directory();
  const [id, other] = [await newUser('kim'), await newUser('lee')];
  const base = await admin.must(userApi.form, { params: { id } });
  const save = (fields) =>
    admin.call(userApi.update, { params: { id }, body: { ...base, ...fields, id: other, base } });

  await save({ nickname: 'Kim' });
  await save({ gender: 2 });
  expect(await save({ nickname: 'Kimberly', status: 0 })).toMatchObject({
    status: 409,
    code: codes.conflict,
    data: { conflicts: ['nickname'], current: { nickname: 'Kim', gender: 2 } },
  });
  expect(await admin.must(userApi.form, { params: { id } })).toEqual({ ...base, nickname: 'Kim', gender: 2 });
  expect((await admin.call(userApi.remove, { params: { ids: id }, body: { base } })).data.conflicts).toEqual([
    'nickname',
    'gender',
  ]);
});

test('a conflict says who changed each field, and with exactBase so does a value that is already set', async () => {
  const { server, admin, newUser, signedIn } = await directory();
  const params = { id: await newUser('kim') };
  const base = await admin.must(userApi.form, { params });
  const bo = await signedIn({ username: 'bo', perms: ['sys:user:edit'] });
  await bo.must(userApi.update, { params, body: { nickname: 'Kim' } });
  await admin.must(userApi.update, { params, body: { mobile: '5550001', status: 0 } });
  const save = (fields) => admin.call(userApi.update, { params, body: { base, ...fields } });

  const { changedBy } = (await save({ nickname: 'Kimberly', mobile: '5550002' })).data;
  expect(changedBy).toMatchObject({ nickname: { name: 'bo' }, mobile: { name: 'Admin' } });
  expect(Date.parse(changedBy.nickname.time)).toBeLessThanOrEqual(server.clock.now());
  expect(await save({ status: 0 })).toMatchObject({ status: 200 });
  expect(await save({ status: 0, exactBase: true })).toMatchObject({
    status: 409,
    data: { conflicts: [], agreed: ['status'] },
  });
});

test('deleting several users is all or nothing', async () => {
  const { admin, newUser, names } = await directory();
  const [self] = (await admin.must(userApi.page)).list;
  const kim = await newUser('kim');

  expect(await admin.call(userApi.remove, { params: { ids: `${kim},${self.id}` } })).toMatchObject({
    status: 400,
  });
  expect(await names()).toEqual(['kim', 'admin']);
  await admin.must(userApi.remove, { params: { ids: `${kim},gone` } });
  expect(await names()).toEqual(['admin']);
});

test('text sorts folded by code point, with empty values last and ties by id', async () => {
  const { newUser, names } = await directory();
  for (const [username, nickname] of Object.entries({
    emoji: '😀',
    private: '\uE000',
    han: '张',
    upper: 'Éa',
    lower: 'ea',
    bang: '!',
  })) {
    await newUser(username, {
      nickname,
      email: username === 'han' || username === 'bang' ? `${username}@a.cn` : '',
    });
  }
  const ascending = ['bang', 'admin', 'upper', 'lower', 'han', 'private', 'emoji'];
  const withoutEmail = ['admin', 'emoji', 'private', 'upper', 'lower'];

  expect(await names({ field: 'nickname' })).toEqual(ascending);
  expect(await names({ field: 'nickname', direction: 'desc' })).toEqual(ascending.toReversed());
  expect(await names({ field: 'email' })).toEqual(['bang', 'han', ...withoutEmail]);
  expect(await names({ field: 'email', direction: 'DESC' })).toEqual([
    'han',
    'bang',
    ...withoutEmail.toReversed(),
  ]);
  expect(await names({ field: 'create_time', pageSize: 2, pageNum: 2 })).toEqual(['private', 'han']);
});

test('keywords are folded, plain text, and matched within one field', async () => {
  const { newUser, names } = await directory();
  await newUser('zoe', { nickname: 'Zoë 100%!', mobile: '555123' });
  await newUser('a_b', { nickname: 'back\\slash' });

  for (const keywords of ['ZOË', '%', '%!', '５５５'])
    expect(await names({ keywords }), keywords).toEqual(['zoe']);
  for (const keywords of ['_', '\\']) expect(await names({ keywords }), keywords).toEqual(['a_b']);
  expect(await names({ keywords: 'b back' })).toEqual([]);
});

test('filters take a department with all below it, any of several roles, and empty values as absent', async () => {
  const { roles, newUser, newDepartment, names } = await directory();
  const north = await newDepartment('North');
  await newUser('sid', { deptId: await newDepartment('Site', north), status: 0 });
  await newUser('ada', { roleIds: [roles.administrator] });

  expect(await names({ deptId: north })).toEqual(['sid']);
  expect(await names({ status: 0 })).toEqual(['sid']);
  expect(await names({ roleIds: [roles.root, roles.administrator] })).toEqual(['ada', 'admin']);
  expect(
    await names({ status: '', deptId: '', roleIds: [''], createTime: ['', ''], field: '' }),
  ).toHaveLength(3);
});

test('a range of days includes both ends, in the zone of the caller', async () => {
  const { server, names } = await directory();
  await server.db
    .updateTable('users')
    .set({ createTime: Date.parse('2026-03-01T16:00:00Z') })
    .execute();
  const finds = async (createTime, tz) => (await names({ createTime, tz })).length === 1;

  expect(await finds(['2026-03-01', '2026-03-01'])).toBe(true);
  expect(await finds(['', '2026-03-01'], 'Asia/Shanghai')).toBe(false);
  expect(await finds(['2026-03-02 00:00:00', ''], 'Asia/Shanghai')).toBe(true);
  expect(await finds(['2026-03-02'])).toBe(false);
});

test('the options tell namesakes apart', async () => {
  const { admin, newUser, newDepartment } = await scene();
  await newUser('wei1', { nickname: 'Zhang Wei', deptId: await newDepartment('North') });
  await newUser('wei2', { nickname: 'Zhang Wei' });
  expect((await admin.must(userApi.options)).filter(({ label }) => label === 'Zhang Wei')).toMatchObject([
    { username: 'wei1', deptName: 'North' },
    { username: 'wei2', deptName: null },
  ]);
});

test('a caller that does not know a field, such as an older console or an import, leaves it as it is', async () => {
  const { admin, newUser } = await scene();
  const details = { employeeNumber: 'E7', jobTitle: 'Fitter' };
  const params = { id: await newUser('kim', details) };
  const { employeeNumber: _number, jobTitle: _title, ...older } = await admin.must(userApi.form, { params });

  await admin.must(userApi.update, { params, body: { ...older, mobile: '13800000000' } });
  const file = new File(['Username,Name\nkim,Kim Lee\n'], 'users.csv');
  await admin.must(userFileApi.import, { file, query: { update: true } });
  expect(await admin.must(userApi.form, { params })).toMatchObject({
    ...details,
    mobile: '13800000000',
    nickname: 'Kim Lee',
  });
});
