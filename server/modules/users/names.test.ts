import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { sessionApi } from '#contract/sessions';
import { userApi } from '#contract/users';
import { rosterScene } from '../../../tests/support/roster-scene';
import { scene } from '../../../tests/support/server-scene';

const namesIn = async (admin, query) =>
  (await admin.must(userApi.page, { query: { pageSize: 50, ...query } })).list.map(
    ({ nickname }) => nickname,
  );

async function withPeople(names) {
  const stage = await scene();
  for (const [at, nickname] of names.entries()) await stage.newUser(`x${at}`, { nickname });
  return stage;
}

test('a name is found as people type it', async () => {
  const { admin } = await withPeople([
    'Wałęsa',
    'Møller',
    "O'Brien",
    '王\u3000伟',
    '张伟',
    '曾小贤',
    '吕布',
    '單田芳',
  ]);
  const found = {
    walesa: ['Wałęsa'],
    moller: ['Møller'],
    'O’Brien': ["O'Brien"],
    王伟: ['王\u3000伟'],
    '张 伟': ['张伟'],
    zhangwei: ['张伟'],
    'Zhang W': ['张伟'],
    zw: ['张伟'],
    wei: ['王\u3000伟', '张伟'],
    hang: [],
    zengxiao: ['曾小贤'],
    ceng: [],
    lvbu: ['吕布'],
    'Lü Bu': ['吕布'],
    lyu: ['吕布'],
    stf: ['單田芳'],
  };
  for (const [keywords, names] of Object.entries(found))
    expect(await namesIn(admin, { keywords, field: 'nickname' }), keywords).toEqual(names);
});

test('Chinese names sort among the others by pinyin, with the readings of surnames', async () => {
  const sorted = [
    'Admin',
    '安娜',
    '陈静',
    'Diego',
    '区伟',
    '仇英',
    '单田芳',
    '解晓东',
    '曾小贤',
    '詹新',
    '张安',
    'Zoë',
  ];
  const { admin } = await withPeople(sorted.slice(1).toSorted());
  expect(await namesIn(admin, { field: 'nickname' })).toEqual(sorted);
  expect((await admin.must(userApi.options)).map(({ label }) => label)).toEqual(sorted);
});

test('a row brings the readings of its names, which follow a rename', async () => {
  const { admin, newUser, newDepartment } = await scene();
  const deptId = await newDepartment('区域一部');
  await newUser('ou', { nickname: '区伟', deptId });
  await admin.must(departmentApi.update, { params: { id: deptId }, body: { name: '重慶行政部' } });

  const { rows } = await admin.must(userApi.sync);
  expect(rows.map(({ pinyin }) => pinyin)).toEqual([
    undefined,
    { nickname: 'ou wei', deptName: 'chong qing xing zheng bu' },
  ]);
  expect(await admin.must(departmentApi.tree, { query: { keywords: 'cqxz' } })).toMatchObject([
    { id: deptId },
  ]);
});

test('a sort by department keeps two of one name apart', async () => {
  const { admin, newUser } = await scene();
  const add = async (code) =>
    (await admin.must(departmentApi.create, { body: { parentId: '0', name: 'Sales', code } })).id;
  const [north, south] = [await add('N'), await add('S')];
  for (const [name, deptId] of Object.entries({ n1: north, s1: south, n2: north }))
    await newUser(name, { deptId });
  expect(await namesIn(admin, { field: 'deptName' })).toEqual(['Admin', 'n1', 'n2', 's1']);
});

test('sessions and the log find a person by pinyin too', async () => {
  const { admin, signedIn } = await scene();
  const { id } = await signedIn({ username: '张伟' });
  await admin.must(userApi.setStatus, { params: { id }, query: { status: 1 } });
  const query = { keywords: 'zw' };
  expect((await admin.must(sessionApi.page, { query })).list).toMatchObject([{ nickname: '张伟' }]);
  expect((await admin.must(logApi.page, { query })).list).toMatchObject([
    { content: 'Edit user 张伟' },
    { content: 'Sign in', operator: '张伟' },
  ]);
});

test('a phone number is found however it is grouped or dialled, in Users and in the log', async () => {
  const { admin, newUser } = await scene();
  await newUser('li', { mobile: '138 0000 2299' });
  await newUser('pat', { mobile: '+44 (0)7700 900150' });
  const found = {
    '138 0000 2299': 'li',
    '138 00': 'li',
    '\u202A+86 138-0000-2299\u202C': 'li',
    '0086 138 0000 2299': 'li',
    '86 138 0000 2299': 'li',
    '0044 7700 900150': 'pat',
    '+44 (0)7700 900150': 'pat',
    '07700 900150': 'pat',
  };
  for (const [keywords, name] of Object.entries(found)) {
    expect(await namesIn(admin, { keywords }), keywords).toEqual([name]);
    expect((await admin.must(logApi.page, { query: { keywords } })).list, keywords).toMatchObject([
      { content: `Add user ${name}` },
    ]);
  }
});

test('invisible marks neither make a second account nor keep anyone out', async () => {
  const { server, admin, newUser } = await scene();
  const password = 'the password of kim';
  await server.setPassword(await newUser('\u202Akim\u202C', { nickname: 'Kim' }), password);

  for (const twin of ['kim\u200B', 'K\u00ADIM', 'kım'])
    await expect(newUser(twin)).rejects.toThrow('is taken');
  for (const username of ['kim', '\u202Akim\u202C', 'KIM\u200B'])
    expect((await server.call(authApi.login, { body: { username, password } })).status).toBe(200);
  expect((await admin.must(userApi.page, { query: { keywords: 'kim' } })).list).toMatchObject([
    { username: 'kim' },
  ]);
});

test('an import cleans as the form does', async () => {
  const { importing, people } = await rosterScene();
  const row = '\u2066kim\u2069,Kim\u00A0Lee,STAFF,\u200E+44 (0)7700 900150,Kim <kim@example.com>';
  await importing(new File([`Username,Name,Roles,Mobile,Email,Department\n${row},HQ`], 'roster.csv'));
  expect(await people()).toMatchObject([
    { username: 'kim', nickname: 'Kim Lee', mobile: '+447700900150', email: 'kim@example.com' },
  ]);
});
