import { describe, expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { userFileApi } from '#contract/user-files';
import { rosterScene } from '../../../tests/support/roster-scene';
import { csv, sample, withSheetXml, xlsx } from '../../../tests/support/rosters';

const five = [
  ['00123', 'José Núñez', 1, '07700900377', '', 'Staff', 'HQ'],
  ['aokafor', 'Amara Okafor', 2, '+447700900142', 'amara@example.com', 'Staff', 'HQ'],
  ['chensiyuan', '陈思远', 1, '13800002210', 'siyuan@example.com', 'Staff', 'HQ'],
  ['liyutong', '李雨桐', 2, '13900007741', 'yutong@example.com', 'Administrator,Staff', 'HQ'],
  ['mnovak', 'Novak, Marek', null, '', 'marek@example.com', 'Staff', 'HQ'],
];
const facts = (user) =>
  ['username', 'nickname', 'gender', 'mobile', 'email', 'roleNames', 'deptName'].map((field) => user[field]);

const clean = await sample('clean.csv').text();
const header = ['Username', 'Name', 'Mobile', 'Roles', 'Department'];

describe('the same five people', () => {
  test.each([
    ['clean.csv', {}, []],
    ['excel-semicolons.csv', {}, ['Badge']],
    ['excel-gbk.csv', { encoding: 'gb18030' }, []],
    ['titled.xlsx', {}, []],
  ])('are read from %s', async (name, query, ignoredColumns) => {
    const { importing, people } = await rosterScene();
    expect(await importing(sample(name), query)).toMatchObject({
      code: '00000',
      validCount: 5,
      invalidCount: 0,
      messageList: [],
      ignoredColumns,
    });
    expect((await people()).map(facts)).toEqual(five);
  });

  const separatedBy = (mark) => clean.replaceAll(/("[^"]*")|,/g, (_, quoted) => quoted ?? mark);
  test.each([
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    ['mixed line ends', clean.replace('\n', '\r\n')],
    ['no last line end', clean.trimEnd()],
    ['tabs', separatedBy('\t')],
    ['a line that names the separator', `sep=;\n${separatedBy(';')}`],
    ['a title with commas over semicolons', `Staff list, north, 2026\n\n${separatedBy(';')}`],
    ['spaces around the separators', separatedBy(' , ')],
    ['no-break and zero-width spaces', clean.replace('aokafor', '\u00A0aokafor\u200B')],
    ['no-break spaces inside names', clean.replaceAll(' ', '\u00A0')],
    ['accents apart from their letters', clean.normalize('NFD')],
    ['an empty first column', clean.replaceAll(/^(?=.)/gm, ',')],
    ['a repeated header', clean.replace('liyutong', `${clean.split('\n')[0]}\nliyutong`)],
    ['other headings', clean.replace(/.*/, '*User name,Full Name (required),Sex,Phone,E-Mail,Role,所属部门')],
    [
      'labels in other case',
      clean.replaceAll('Female', 'FEMALE').replaceAll('STAFF', 'staff').replaceAll('HQ', 'hq'),
    ],
    ['role names in two languages', clean.replace('"STAFF,ADMIN"', '员工、Administrator')],
    [
      'phones as people type them',
      clean.replace('+447700900142', '+44 (7700) 900-142').replace('13800002210', '１３８ 0000 2210'),
    ],
  ])('are read with %s', async (_, text) => {
    const { importing, people } = await rosterScene();
    expect((await importing(csv(text))).messageList).toEqual([]);
    expect((await people()).map(facts)).toEqual(five);
  });

  test('are read from UTF-16, as Excel saves Unicode text', async () => {
    const { importing, people } = await rosterScene();
    await importing(new File([Buffer.from(`\uFEFF${separatedBy('\t')}`, 'utf16le')], 'users.txt'), {
      encoding: 'utf-16le',
    });
    expect((await people()).map(facts)).toEqual(five);
  });

  test('are refused, never garbled, in an encoding that was not named', async () => {
    const { admin, people } = await rosterScene();
    expect(await admin.call(userFileApi.import, { file: sample('excel-gbk.csv') })).toMatchObject({
      status: 400,
      data: { fields: { encoding: expect.stringMatching(/not UTF-8.*Encoding in the import dialog.*GBK/) } },
    });
    expect(await people()).toEqual([]);
  });
});

test('Windows-1252 has the letters that Latin-1 lacks', async () => {
  const { importing, people } = await rosterScene();
  const bytes = Buffer.from('Username;Name;Roles;Dept\r\nsb;\x8Aárka O\x92Brien;STAFF;HQ', 'latin1');
  await importing(new File([bytes], 'users.csv'), { encoding: 'windows-1252' });
  expect(await people()).toMatchObject([{ nickname: 'Šárka O’Brien' }]);
});

test('each bad row is listed by its number and reason, and the good ones are saved', async () => {
  const { importing, people } = await rosterScene();
  const result = await importing(sample('mistakes.csv'));

  expect(result).toMatchObject({ validCount: 2, invalidCount: 5 });
  expect(result.messageList).toEqual([
    'Row 3. Username: Row 2 has the same username',
    'Row 4. Email: Enter an address like name@example.com',
    'Row 5. Roles: There is no role “PILOT”',
    'Row 6. Department: There is no department “MOON”',
    expect.stringMatching(/^Row 7\. Mobile: The spreadsheet has rounded this number to 1\.38E\+10/),
  ]);
  expect(result.rows[5]).toMatchObject({
    row: 7,
    values: { mobile: '1.38E+10' },
    errors: [{ field: 'mobile' }],
  });
  expect((await people()).map((user) => user.username)).toEqual(['aokafor', 'chensiyuan']);
});

test("a workbook's values are exact, and its rows keep the numbers that a spreadsheet shows", async () => {
  const { admin, importing, people } = await rosterScene();
  const file = await xlsx([
    [...header, 'Email'],
    ['00123', 'Zero Led', 13_800_002_210, 'STAFF', 'HQ'],
    [],
    ['00123', 'Twice', null, 'STAFF', 'HQ'],
    [4711, 'Numbered', 861_380_000_221_099, 'STAFF', 'HQ'],
    ['mail', 'Mail', null, 'STAFF', 'HQ', 'a@b'],
  ]);
  const result = await importing(
    await withSheetXml(file, (xml) => xml.replace('13800002210', '1.380000221E10')),
  );

  expect(result.messageList).toEqual([
    expect.stringMatching(/^Row 4\. Username: Row 2/),
    expect.stringMatching(/^Row 6\. Email/),
  ]);
  const saved = await people();
  expect(saved).toMatchObject([
    { username: '00123', mobile: '13800002210' },
    { username: '4711', mobile: '861380000221099' },
  ]);
  expect(await importing(await admin.must(userFileApi.export))).toMatchObject({
    added: 0,
    unchanged: 3,
    invalidCount: 0,
  });
  expect(await people()).toEqual(saved);
});

test('a cell that a spreadsheet has spoiled is an error, not a value', async () => {
  const { importing, people } = await rosterScene();
  const file = await xlsx([
    header,
    [{ value: new Date('2026-03-01'), type: Date, format: 'd-mmm' }, 'Mar-1', null, 'STAFF', 'HQ'],
    [6_217_000_010_012_340, 'Card number', null, 'STAFF', 'HQ'],
    ['lookup', 'Failed lookup', null, 'STAFF', 404],
  ]);
  const failed = await withSheetXml(file, (xml) =>
    xml.replace('<c r="E4"><v>404', '<c r="E4" t="e"><v>#N/A'),
  );

  expect((await importing(failed)).messageList).toEqual([
    expect.stringContaining('Row 2. Username: The spreadsheet has made this a date'),
    expect.stringContaining('Row 3. Username: The spreadsheet has rounded'),
    "Row 4. Department: The cell's formula failed with #N/A",
  ]);
  expect(await people()).toEqual([]);
});

test('a department merged down several rows belongs to each, on whichever sheet the list is', async () => {
  const { importing, people } = await rosterScene();
  const list = [
    header,
    ['a', 'A', null, 'STAFF', { value: 'HQ', rowSpan: 2 }],
    ['b', 'B', null, 'STAFF', null],
    ['c', 'C', null, 'STAFF', null],
  ];
  expect(await importing(await xlsx([['Read me first']], list))).toMatchObject({ missing: { deptId: 1 } });
  expect((await people()).map((user) => user.deptName)).toEqual(['HQ', 'HQ']);
});

test('an unknown value or an unquoted comma is an error, and all of a row’s errors come at once', async () => {
  const { admin, people, hq } = await rosterScene();
  const file = csv(
    'Username,Roles,Gender,Status,Name',
    'a b,,M,Away,',
    'novak,STAFF,,,Novak, Marek',
    'n\0l,STAFF,,,"Two\nlines"',
  );
  const inEnglish = await admin.must(userFileApi.import, { file, query: { deptId: hq } });
  const inChinese = await admin.must(userFileApi.import, { file }, { headers: { 'accept-language': 'zh' } });

  expect(inEnglish.rows.map(({ errors }) => errors.map(({ message }) => message))).toEqual([
    [
      'Spaces are not allowed',
      'This is required',
      '“M” is not one of: Male, Female, Undisclosed',
      'This is required',
      '“Away” is not one of: Active, Disabled',
    ],
    [expect.stringContaining('more cells than the header')],
    ['Remove the invisible control characters', 'Remove the line break or tab from this cell'],
  ]);
  expect(inChinese.messageList[0]).toContain('性别：“M”不是可选的值：男、女、保密');
  expect(await people()).toEqual([]);
});

test('a department goes by code, name or path, and a name that two share is an error', async () => {
  const { admin, importing, people, newDepartment } = await rosterScene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const sales = async (code, parentId) =>
    (await admin.must(departmentApi.create, { body: { name: 'Sales', code, parentId } })).id;
  const [northSales, southSales] = [await sales('N-S', north), await sales('S-S', south)];

  const named = ['n-s', 'south', 'North/Sales', 'South > sales', '', 'Sales'];
  const file = csv('Username,Name,Roles,Department', ...named.map((name, at) => `u${at},U,STAFF,${name}`));
  expect((await importing(file, { deptId: north })).messageList).toEqual([
    'Row 7. Department: “Sales” has more than one meaning. Write the code: N-S, S-S',
  ]);
  expect((await people()).map((user) => user.deptId)).toEqual([
    northSales,
    south,
    northSales,
    southSales,
    north,
  ]);
});
