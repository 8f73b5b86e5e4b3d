import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { userFileApi } from '#contract/user-files';
import { rosterScene } from '../../../tests/support/roster-scene';
import { csv, sample, staffLines, withSheetXml, xlsx } from '../../../tests/support/rosters';
import { oneAtATime } from '../../spreadsheets/one-at-a-time';

const list = [
  ['Username', 'Name', 'Roles'],
  ['kim', 'Kim', 'STAFF'],
];
const named = (name, ...parts) => new File(parts, name);
const withRows = async (rows) =>
  withSheetXml(await xlsx(list), (xml) => xml.replace('</sheetData>', `${rows}$&`));

test.each([
  ['an empty file', () => csv(''), 'The file is empty'],
  ['a header alone', () => csv('Username,Name', ','), 'There are no rows below the header'],
  ['a list without a header', () => csv('kim,Kim,STAFF'), 'No header was found in the first 20 rows'],
  ['a header too far down', () => csv('\n'.repeat(20), ...staffLines(1)), 'No header was found'],
  [
    'two columns of one meaning',
    () => csv('Username,Name,Roles,NAME', 'a,A,STAFF,B'),
    'Columns B (Name) and D (NAME) mean the same',
  ],
  ['two sheets with lists', () => xlsx(list, list), 'The sheets “Sheet 1” and “Sheet 2” both hold a list'],
  [
    'an unclosed quotation mark',
    () => csv(...staffLines(2), 'a,"A,STAFF,HQ', 'b,B,STAFF,HQ'),
    'Row 4 has a quotation mark',
  ],
  ['an old workbook', () => named('users.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex')), 'old xls workbook'],
  ['half a workbook', () => named('users.xlsx', sample('titled.xlsx').slice(0, 2000)), 'The file is damaged'],
  ['a web page named as a workbook', () => named('users.xlsx', '<html></html>'), 'The file is damaged'],
  [
    'an archive of something else',
    () => named('users.zip', zipSync({ 'a.txt': new Uint8Array(1) })),
    'is not an xlsx workbook',
  ],
  [
    'a sheet that breaks off',
    async () => withSheetXml(await xlsx(list), (xml) => xml.replace(/<\/c><\/row><\/sheetData>.*/s, '')),
    'The file is damaged',
  ],
  [
    'one row too many',
    () => csv(staffLines(limits.importRows + 1).join('\n')),
    'The file has 50,001 rows, and the limit is 50,000',
  ],
  ['a workbook that inflates', () => withRows(' '.repeat(70_000_000)), 'The file holds too much to read'],
  [
    'one cell in the far corner',
    () => withRows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    'The file holds too much to read',
  ],
  [
    'one long text in many cells',
    () => xlsx([list[0], ...Array.from({ length: 400 }, () => ['x'.repeat(30_000)])]),
    'The file holds too much to read',
  ],
])(
  '%s is refused with the cause, changes nothing, and leaves the next import working',
  async (_, make, cause) => {
    const { admin, importing, people } = await rosterScene();
    expect(await admin.call(userFileApi.import, { file: await make() })).toMatchObject({
      status: 400,
      data: { fields: { file: expect.stringContaining(cause) } },
    });
    expect(await people()).toEqual([]);
    expect(await importing(sample('clean.csv'))).toMatchObject({ added: 5 });
  },
);

test('an upload that is too large, cut short or missing is refused, and a mapping may be a file too', async () => {
  const { server, admin, people } = await rosterScene();
  async function send(payload, type = 'multipart/form-data; boundary=cut') {
    const headers = {
      authorization: `Bearer ${admin.accessToken}`,
      'accept-language': 'en',
      'content-type': type,
    };
    const response = await server.app.inject({
      method: 'POST',
      url: `${basePath}/user/import`,
      payload,
      headers,
    });
    return [response.statusCode, response.json().msg];
  }
  const start = (field) =>
    `--cut\r\nContent-Disposition: form-data; name="${field}"; filename="a.csv"\r\n\r\n${staffLines(2).join('\n')}`;
  const end = '\r\n--cut--\r\n';
  const tooLarge = [413, expect.stringContaining('larger than 10 MB')];
  const noFile = [400, expect.stringContaining('multipart field “file”')];
  const padding = '\n'.repeat(limits.uploadBytes);

  expect(await send(start('file') + padding + end)).toEqual(tooLarge);
  expect(await send(start('file') + padding + padding + end)).toEqual(tooLarge);
  expect(await send(Readable.from([start('file'), padding, padding, end]))).toEqual(tooLarge);
  expect(await send(start('file'))).toEqual(noFile);
  expect(await send(start('other') + end)).toEqual(noFile);
  expect(await send('{}', 'application/json')).toEqual(noFile);
  expect(await people()).toEqual([]);

  const mappingAsFile = (json) => `\r\n${start('mapping').split('\r\n\r\n')[0]}\r\n\r\n${json}${end}`;
  expect(await send(start('file') + mappingAsFile(' '.repeat(limits.uploadFieldBytes + 1)))).toEqual([
    400,
    expect.stringContaining('longer than 200 kB'),
  ]);
  await send(start('file') + mappingAsFile('{ "defaults": { "jobTitle": "Fitter" } }'));
  expect(await people()).toMatchObject([{ jobTitle: 'Fitter' }, { jobTitle: 'Fitter' }]);
});

test('files wait their turn, and those past the end of the line are told to come back', async () => {
  const turn = oneAtATime();
  const order = [];
  const task = (name) => async () => {
    order.push(`${name} starts`);
    await setImmediate();
    order.push(`${name} ends`);
    if (name === 0) throw new Error('broken');
  };
  const outcomes = await Promise.allSettled(Array.from({ length: 9 }, (_, name) => turn(task(name))));

  expect(order.slice(0, 4)).toEqual(['0 starts', '0 ends', '1 starts', '1 ends']);
  expect(outcomes.map((outcome) => outcome.reason?.status ?? outcome.status)).toEqual([
    'rejected',
    ...Array(7).fill('fulfilled'),
    429,
  ]);
  await turn(task('later'));
  expect(order.at(-1)).toBe('later ends');
});
