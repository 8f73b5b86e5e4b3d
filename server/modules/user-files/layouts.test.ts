import { expect, test } from 'vitest';
import { userFileApi } from '#contract/user-files';
import { rosterScene } from '../../../tests/support/roster-scene';
import { cellsIn, csv, sample, xlsx } from '../../../tests/support/rosters';

const inBrief = (user) =>
  [
    user.username,
    user.nickname,
    user.email,
    user.mobile,
    user.deptName,
    user.status ? 'active' : 'disabled',
  ].join('|');

test.each([
  [
    'RuoYi',
    sample('ruoyi-export.csv'),
    [
      'chenjing|陈静|chenjing@example.com|13800000001|HQ|active',
      'zhaolei|赵磊|zhaolei@example.com|13800000002|HQ|disabled',
    ],
  ],
  ['Microsoft 365', sample('microsoft-365.csv'), ['amara@example.com|Amara Okafor||2025550102|HQ|active']],
  [
    'Microsoft 365, with no mobile',
    csv(
      'Block credential,Department,Display name,Mobile Phone,Password never expires,Phone number,State,User principal name',
      'True,HQ,Kim Lee,,False,2025550101,WA,kim@example.com',
    ),
    ['kim@example.com|Kim Lee|||HQ|disabled'],
  ],
  [
    'Entra ID',
    csv(
      'version:v1.0',
      'Name [displayName] Required,User name [userPrincipalName] Required,Initial password [passwordProfile] Required,Block sign in (Yes/No) [accountEnabled] Required,Department [department],Office phone [telephoneNumber],Mobile phone [mobile]',
      'Kim Lee,kim@example.com,hunter2,Yes,HQ,2025550101,2025550102',
      'Max Roy,max@example.com,hunter2,No,HQ,,',
    ),
    ['kim@example.com|Kim Lee||2025550102|HQ|disabled', 'max@example.com|Max Roy|||HQ|active'],
  ],
  [
    'Google Workspace',
    csv(
      'First Name [Required],Last Name [Required],Email Address [Required],Password [Required],Org Unit Path [Required],Status [READ ONLY],Recovery Email,Manager Email,Work Phone,Department,2sv Enrolled [READ ONLY],New Status [UPLOAD ONLY]',
      'Kim,Lee,kim@example.com,****,/HQ/North,Suspended,home@example.org,boss@example.com,2025550101,,False,',
      '思远,陈,chen@example.com,****,/HQ,Active,,,,,True,',
    ),
    [
      'chen@example.com|陈思远|chen@example.com||HQ|active',
      'kim@example.com|Kim Lee|kim@example.com||North|disabled',
    ],
  ],
  [
    'Active Directory',
    csv(
      '#TYPE Selected.Microsoft.ActiveDirectory.Management.ADUser',
      '"UserPrincipalName","SamAccountName","Name","GivenName","Surname","Enabled","LockedOut","mail","Department"',
      '"kim@corp.example","klee","Kim Lee","Kim","Lee","False","False","kim@example.com","HQ"',
      '"max@corp.example","mroy","Max Roy","Max","Roy","True","False","","HQ"',
    ),
    ['klee|Kim Lee|kim@example.com||HQ|disabled', 'mroy|Max Roy|||HQ|active'],
  ],
  [
    'DingTalk',
    csv(
      '填写须知：请勿修改表头',
      '员工UserID,姓名（必填）,手机号（必填）,部门,职位,工号',
      'chen01,陈静,+86-13800000001,HQ-North,电工,A17',
    ),
    ['chen01|陈静||+8613800000001|North|active'],
  ],
  [
    'Okta',
    csv('user.status,user.login,user.firstName,user.lastName,user.department', 'LOCKED_OUT,kim,Kim,Lee,HQ'),
    ['kim|Kim Lee|||HQ|disabled'],
  ],
  [
    'BambooHR',
    csv('"Last name, First name",Status,Department,Work Email', '"Lee, Kim",Inactive,HQ,kim@example.com'),
    ['kim@example.com|Lee, Kim|kim@example.com||HQ|disabled'],
  ],
  [
    'a personnel office, with a header of two rows',
    csv(
      '员工花名册',
      '序号,账号,姓名,联系方式,,所在单位,,员工状态',
      ',,,手机,邮箱,一级部门,二级部门,',
      '1,chen,陈静,13800000001,无,HQ,North,试用',
      '2,zhao,赵磊,/,,HQ,/,退休',
    ),
    ['chen|陈静||13800000001|North|active', 'zhao|赵磊|||HQ|disabled'],
  ],
  [
    'headings in two languages',
    csv('*用户名/username;姓名 Name;"部门\nDepartment";是否禁用;上级/Manager', 'chen;陈静;HQ;是;kim'),
    ['chen|陈静|||HQ|disabled'],
  ],
  [
    'a name beside a surname',
    csv(
      'user_login,Name,Surname,dept,suspended',
      'kim,Kim,Lee,HQ,0',
      'lee,Leela,Lee,HQ,0',
      'max,Max Roy,Roy,HQ,1',
    ),
    ['kim|Kim Lee|||HQ|active', 'lee|Leela Lee|||HQ|active', 'max|Max Roy|||HQ|disabled'],
  ],
])('a roster as from %s imports with just a default role', async (_, file, expected) => {
  const { importing, people, roles, hq, newDepartment } = await rosterScene();
  await newDepartment('North', hq);
  expect((await importing(file, { roleId: roles.staff })).messageList).toEqual([]);
  expect((await people()).map(inBrief)).toEqual(expected);
});

test('Google’s unit “/” is no department', async () => {
  const { importing, people, roles } = await rosterScene();
  await importing(csv('Name,Email Address,Org Unit Path', 'Kim,kim@example.com,/'), { roleId: roles.staff });
  expect(await people()).toMatchObject([{ deptName: 'HQ' }]);
});

test('the guesses are shown with samples, and a mapping corrects them', async () => {
  const { importing, people, roles } = await rosterScene();
  const file = csv('Kennung,Name,Name,Abteilung,Phone', 'kim,Kim,Lee,HQ,0301234567');
  const asked = await importing(file, { dryRun: true, mapping: {} });
  expect(asked.undecided).toContain('Columns B (Name) and C (Name) mean the same');
  expect(asked.columns).toMatchObject([
    { key: 'Kennung', samples: ['kim'], target: null },
    { key: '#B', target: 'nickname' },
    { key: '#C', target: null, question: asked.undecided },
    { key: 'Abteilung', target: null },
    { key: 'Phone', target: 'mobile' },
  ]);

  const columns = {
    Kennung: 'username',
    '#B': 'firstName',
    '#C': 'lastName',
    Abteilung: 'deptId',
    Phone: null,
  };
  await importing(file, { mapping: { columns, defaults: { roleIds: [roles.staff], jobTitle: 'Fitter' } } });
  expect(await people()).toMatchObject([
    { username: 'kim', nickname: 'Kim Lee', mobile: '', jobTitle: 'Fitter' },
  ]);
});

test.each([
  [{ columns: { Nope: 'username' } }, 'The file has no column “Nope”'],
  [{ columns: { Name: 'avatar' } }, '“avatar” is not one of: username, nickname'],
  [{ columns: { Name: 'email', Login: 'email' } }, 'Only one column can be Email'],
  [{ columns: { Password: 'nickname' } }, 'holds secrets'],
  [{ defaults: { mobile: 'none' } }, 'The default for Mobile: Enter 6 to 15 digits'],
  [{ values: [{ field: 'team', text: 'A', to: 1 }] }, '“team” is not one of'],
  [{ sheet: 'Nope' }, 'no sheet “Nope”'],
  [{ column: {} }, 'no option column'],
  [{ sheet: 'x'.repeat(200_001) }, 'longer than 200 kB'],
])('a mapping that does not fit is refused with the cause (%#)', async (mapping, cause) => {
  const { admin } = await rosterScene();
  const file = csv('Login,Name,Password', 'kim,Kim,hunter2');
  expect(await admin.call(userFileApi.import, { file, fields: { mapping } })).toMatchObject({
    status: 400,
    data: { fields: { mapping: expect.stringContaining(cause) } },
  });
});

test('a row that explains or sums up the others is listed, and not imported', async () => {
  const { importing, people } = await rosterScene();
  const file = csv(
    '用户名,姓名,角色',
    'username,name,role',
    '必填,必填,必填，多个用逗号分隔',
    'Example: chris,Chris Green,STAFF',
    'total,Tom Otal,STAFF',
    '合计,1,',
  );
  expect((await importing(file)).messageList).toEqual([
    ...[2, 3, 4].map((row) => expect.stringContaining(`Row ${row}. This row seems to explain`)),
    expect.stringContaining('Row 6. This row seems to be a total'),
  ]);
  expect(await people()).toMatchObject([{ username: 'total' }]);
});

test('a heading is not taken for a field when it is somebody else’s, or its values say otherwise', async () => {
  const { importing } = await rosterScene();
  const file = csv('Username,Name,Email (Manager),Title', 'kim,Kim,boss@example.com,Mrs.');
  expect((await importing(file, { dryRun: true })).ignoredColumns).toEqual(['Email (Manager)', 'Title']);
});

test('passwords are found under any header, and a record that mentions one erases nothing', async () => {
  const { importing } = await rosterScene();
  const twoRows = csv('用户名,Pass,联系方式,,', ',,手机,邮箱,部门', 'kim,hunter2,,,');
  expect(JSON.stringify(await importing(twoRows, { dryRun: true }))).not.toContain('hunter2');

  const unknownHeadings = csv('Kennung,Beruf', 'kim,Token clerk,new', 'max,Fitter');
  const mapping = { headerRow: 1, columns: { Kennung: 'username', Beruf: 'jobTitle' } };
  expect((await importing(unknownHeadings, { dryRun: true, mapping })).rows[1].values.jobTitle).toBe(
    'Fitter',
  );
});

test('of several sheets that hold data, the user chooses', async () => {
  const { importing, people } = await rosterScene();
  const list = (username) => [
    ['Username', 'Name', 'Roles', 'Department'],
    [username, 'Someone', 'STAFF', 'HQ'],
  ];
  const withNotes = await xlsx([['Notes'], ['Ask Kim']], list('kim'));
  expect(await importing(withNotes, { dryRun: true })).toMatchObject({ sheet: 'Sheet 2', added: 1 });
  expect(await importing(withNotes, { dryRun: true, mapping: {} })).toMatchObject({
    sheet: null,
    sheets: [
      { name: 'Sheet 1', rows: 1 },
      { name: 'Sheet 2', rows: 1 },
    ],
    undecided: expect.stringContaining('Choose one'),
  });
  await importing(await xlsx(list('kim'), list('max')), { mapping: { sheet: 'Sheet 2' } });
  expect(await people()).toMatchObject([{ username: 'max' }]);
});

test('an email in place of a username means whoever has that address', async () => {
  const { importing, people, newUser } = await rosterScene();
  await newUser('kim', { email: 'Kim@example.com' });
  await newUser('max', { email: 'desk@example.com' });
  await newUser('roy', { email: 'desk@example.com' });
  const file = csv('Email,Job title', 'Kim@example.com,Fitter', 'desk@example.com,Clerk');
  expect((await importing(file, { update: true })).messageList).toEqual([
    expect.stringContaining('Row 3. Username: More than one account has this email'),
  ]);
  expect((await people()).map((user) => user.jobTitle)).toEqual(['Fitter', '', '']);
});

test('a password in a file reaches no answer, no receipt and no row to fix', async () => {
  const { server, admin } = await rosterScene();
  const file = csv(
    'Username,Name,Password,Roles',
    'kim,Kim,hunter2,PILOT',
    'novak,Novak, Marek,hunter2,STAFF',
  );
  const result = await admin.must(
    userFileApi.import,
    { file },
    { headers: { 'idempotency-key': 'one-import' } },
  );
  const stored = ['receipts', 'userImportRejects', 'auditLog'].map((table) =>
    server.db.selectFrom(table).selectAll().execute(),
  );
  const toFix = await cellsIn(await admin.must(userFileApi.rejected, { params: { id: result.id } }));

  expect(result).toMatchObject({ invalidCount: 2, columns: [{}, {}, { isSecret: true }, {}] });
  expect(JSON.stringify([result, await Promise.all(stored), toFix])).not.toContain('hunter2');
});
