import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { samplePath } from '../../tests/support/rosters';
import { readXlsx } from './read-xlsx';

const usual = {
  main: 'http://schemas.openxmlformats.org/spreadsheetml/2006/main',
  links: 'http://schemas.openxmlformats.org/officeDocument/2006/relationships',
};
const strict = {
  main: 'http://purl.oclc.org/ooxml/spreadsheetml/main',
  links: 'http://purl.oclc.org/ooxml/officeDocument/relationships',
};

/** A workbook of one sheet. Style 1 has `format`: a pattern, or the number of a built-in one. */
function workbook(sheet, { format = 0, settings = '', tab = '', prefix = '', names = usual } = {}) {
  const part = (root, inner) =>
    strToU8(
      `<${root} xmlns${prefix && `:${prefix}`}="${names.main}" xmlns:rel="${names.links}">${inner}</${root}>`.replaceAll(
        /<\/?(?=\w)/g,
        prefix ? `$&${prefix}:` : '$&',
      ),
    );
  const links = (targets: Record<string, string>) =>
    strToU8(
      `<Relationships>${Object.entries(targets)
        .map(([kind, to]) => `<Relationship Id="${kind}" Type="${names.links}/${kind}" Target="${to}"/>`)
        .join('')}</Relationships>`,
    );
  const own = `<numFmts><numFmt numFmtId="164" formatCode='${format}'/></numFmts>`;
  const id = typeof format === 'number' ? format : 164;
  return zipSync({
    '_rels/.rels': links({ officeDocument: 'xl/book.xml' }),
    'xl/_rels/book.xml.rels': links({ worksheet: '/xl/a.xml', styles: 'b.xml', sharedStrings: './c.xml' }),
    'xl/book.xml': part(
      'workbook',
      `${settings}<sheets><sheet name="A" ${tab} rel:id="worksheet"/></sheets>`,
    ),
    'xl/a.xml': part('worksheet', sheet),
    'xl/b.xml': part('styleSheet', `${own}<cellXfs><xf/><xf numFmtId="${id}"/></cellXfs>`),
    'xl/c.xml': part('sst', '<si><r><t>陈</t></r><r><t>思远 &amp; co</t></r><rPh><t>chen</t></rPh></si>'),
  });
}

const rowsOf = async (bytes) => (await readXlsx(bytes))[0].rows;
const cellIn = async (cell, options) =>
  (await rowsOf(workbook(`<sheetData><row>${cell}</row></sheetData>`, options)))[0]?.[0];
const sampled = (name) => readXlsx(readFileSync(samplePath(name)));

test('the sample of number formats reads as Excel shows it', async () => {
  const [{ rows }] = await sampled('number-formats.xlsx');
  expect(rows[1][0]).toEqual({ text: '000123', number: 123 });
  expect(rows.slice(1).map((row) => row[3].text)).toEqual(['07700900142', '138-0013-8000', '+44 7700900143']);
});

test('a chart sheet is passed over', async () => {
  expect(await sampled('with-chart-sheet.xlsx')).toMatchObject([{ name: 'Staff' }]);
});

test.each([
  ['8.61380000221099E14', 0, '861380000221099'],
  ['861380000221', 49, '861380000221'],
  ['0.30000000000000004', 0, '0.3'],
  ['1E-7', 0, '0.0000001'],
  ['1234.5', 4, '1,234.50'],
  ['0.25', 9, '25%'],
  ['42', '"E-"0000', 'E-0042'],
  ['5', '0_ ', '5'],
  ['5', '[unknown', '5'],
  ['13800138000', 14, '13800138000'],
  ['13800138000', 11, '1.38E+10', 'rounded'],
  ['138001380001', 'General" m"', '1.38001E+11 m', 'rounded'],
  ['6217000010012340', 0, '6.21700001001234E+15', 'rounded'],
  ['6217000010012340', 1, '6.21700001001234E+15', 'rounded'],
])('the number %s in the format %s is %s', async (value, format, text, flaw) => {
  expect(await cellIn(`<c s="1"><v>${value}</v></c>`, { format })).toEqual({ text, number: +value, flaw });
});

const from1904 = '<workbookPr date1904="true"/><extLst><workbookPr/></extLst>';
test.each([
  ['n', '46082.395833333336', { format: 22 }, '2026-03-01 9:30', '2026-03-01T09:30:00'],
  ['n', '46082', { format: 'yyyy"年"m"月"d"日"' }, '2026年3月1日', '2026-03-01T00:00:00'],
  ['n', '46082', { format: 31 }, '2026-03-01', '2026-03-01T00:00:00'],
  ['n', '1', { format: 14 }, '1900-01-01', '1900-01-01T00:00:00'],
  ['n', '44620', { format: 'd-mmm', settings: from1904 }, '1-Mar', '2026-03-01T00:00:00'],
  ['n', '1.5', { format: '[h]:mm', settings: from1904 }, '36:00', '1900-01-01T12:00:00'],
  ['d', '2026-03-01T09:30:00.000Z', { format: 14, settings: from1904 }, '2026-03-01', '2026-03-01T09:30:00'],
  ['d', '2026-03-01', {}, '2026-03-01', '2026-03-01T00:00:00'],
  ['d', '09:30:00', { format: 20 }, '9:30', '1899-12-31T09:30:00'],
])('a date of type %s, %s with %j, is %s', async (type, value, options, text, date) => {
  expect(await cellIn(`<c s="1" t="${type}"><v>${value}</v></c>`, options)).toMatchObject({ text, date });
});

test.each([
  ['rich text', '<c t="s"><v>0</v></c>', '陈思远 & co'],
  ['inline text', '<c t="inlineStr"><is><r><t>a </t></r><r><t><![CDATA[<b>]]></t></r></is></c>', 'a <b>'],
  ['escapes', '<c t="inlineStr"><is><t>_x0041__x005F_x0041_</t></is></c>', 'A_x0041_'],
  ['text in a format', '<c t="str" s="1"><v>kim</v></c>', 'kim@example.com'],
  ['a truth', '<c t="b"><v>0</v></c>', 'FALSE'],
  ['an error', '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '#DIV/0!'],
  ['a duration', '<c t="d"><v>PT9H</v></c>', 'PT9H'],
  ['a formula', '<c t="str"><f>B1</f><v>kim</v></c>', 'kim'],
  ['a formula whose result is empty', '<c t="str"><f>B1</f><v></v></c>', undefined],
  ['a formula that was never worked out', '<c><f>B1</f><v/></c>', '#N/A'],
  ['a shared formula without a result', '<c t="str"><f t="shared" si="0"/></c>', '#N/A'],
])('%s', async (_, cell, read) => {
  expect(await cellIn(cell, { format: '@"@example.com"' })).toBe(read);
});

test.each([
  ['as Excel writes it', {}],
  ['with prefixes', { prefix: 'x' }],
  ['in the strict form', { names: strict }],
])('cells keep their places, and a merged one fills its rows, %s', async (_, options) => {
  const text = (value, at = '') => `<c ${at && `r="${at}"`} t="str"><v>${value}</v></c>`;
  const sheet = `<sheetData>
    <row r="2">${text('a', 'B2')}${text('b')}</row><row>${text('c')}</row><row r="9"><c r="Z9" s="1"/></row>
  </sheetData><mergeCells><mergeCell ref="C2:D1048576"/></mergeCells>`;
  expect(await rowsOf(workbook(sheet, options))).toEqual([[], ['', 'a', 'b'], ['c', '', 'b']]);
});

test('a hidden sheet says so', async () => {
  expect(await readXlsx(workbook('', { tab: 'state="veryHidden"' }))).toEqual([
    { name: 'A', rows: [], hidden: true },
  ]);
  expect(await readXlsx(workbook(''))).toEqual([{ name: 'A', rows: [] }]);
});

test.each(['<c t="s"><v>1</v></c>', '<c r="1A"><v>1</v></c>', '<c><v>1</c>'])(
  '%s is damage',
  async (cell) => {
    await expect(cellIn(cell)).rejects.toThrow('The file is damaged');
  },
);
