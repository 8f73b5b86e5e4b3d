import { expect, test } from 'vitest';
import { designerApi } from '#contract/type-designer';
import { scene } from '../../../tests/support/server-scene';
import { guessKind } from './guess-kind';

const day = (date) => ({ text: '31/01/26', date });

test.for([
  ['Name', ['Pump 1', 'Pump 2'], 'text'],
  ['Empty', ['', ''], 'text'],
  ['Load', ['1,5', '12', '-', ''], 'number'],
  ['Share', [{ text: '12%', number: 0.12 }], 'number'],
  ['Code', ['007', '12'], 'text'],
  ['Meter', ['110105199001011', '110105199001012'], 'text'],
  ['Flag', ['0', '1'], 'number'],
  ['Checked', ['Yes', 'no', '是'], 'boolean'],
  ['Due', ['2026-01-31', '2026年2月1日', 'N/A'], 'date'],
  ['Due', ['01/02/2026', '25/02/2026'], 'date'],
  ['Due, in an order that nothing tells', ['01/02/2026', '03/04/2026'], 'text'],
  ['Due', [day('2026-01-31T00:00:00')], 'date'],
  ['Seen', [day('2026-01-31T00:00:00'), day('2026-01-31T00:30:00')], 'dateTime'],
  ['Seen', ['2026-01-31 10:00'], 'dateTime'],
  ['Contact', ['kim@example.com'], 'email'],
  ['手机', ['13800138000'], 'phone'],
  ['Notes', ['two\nlines'], 'longText'],
  ['Depot', ['North', 'South', 'north', 'South'], 'choice'],
])('a column %s of %j is taken for %s', ([heading, cells, kind]) => {
  expect(guessKind(heading, cells).kind).toBe(kind);
});

const csv = (...lines) => new File([lines.join('\n')], 'pumps.csv');

test('a file’s columns are found below its title, and its passwords are not read', async () => {
  const { admin } = await scene();
  const file = csv('Our pumps', 'Name;Depot;Password', 'P1;North;hunter2', 'P2;north;hunter3');
  const sheet = await admin.must(designerApi.columns, { file });
  expect(sheet).toMatchObject({
    headerRow: 2,
    rows: 2,
    secretColumns: ['Password'],
    columns: [
      { key: 'Name', kind: 'text', samples: ['P1', 'P2'] },
      { key: 'Depot', kind: 'choice', values: ['North'] },
    ],
  });
  expect(JSON.stringify(sheet)).not.toContain('hunter');
});

test('the header row and the encoding can be given', async () => {
  const { admin } = await scene();
  const file = new File([Buffer.from('a,b\nGröße,Ort\n1,Köln', 'latin1')], 'list.csv');
  expect((await admin.call(designerApi.columns, { file })).data.fields).toHaveProperty('encoding');
  const { columns } = await admin.must(designerApi.columns, {
    file,
    query: { encoding: 'windows-1252' },
    fields: { mapping: { headerRow: 2 } },
  });
  expect(columns.map(({ heading }) => heading)).toEqual(['Größe', 'Ort']);
});
