import fc from 'fast-check';
import { expect, test } from 'vitest';
import { summaryFields } from '#contract/records/summary';
import { defaultWorkflow } from '#contract/records/workflow';
import { dataScopes } from '#contract/roles';
import { barsOf, filtersOfBar } from '@/features/records/summary-bars';
import { summaryOfRows } from '@/features/records/summary-of-rows';
import { designType } from '../support/record-types';
import { scene } from '../support/server-scene';

const label = { en: 'Field' };
const options = (...values) => values.map((value) => ({ value, label }));
const jobs = {
  key: 'jobs',
  name: { en: 'Jobs' },
  titleField: 'title',
  workflow: defaultWorkflow,
  fields: [
    { id: 'title', kind: 'text', label },
    { id: 'grade', kind: 'choice', label, options: options(1, 2, -3) },
    { id: 'tags', kind: 'choice', label, multiple: true, options: options('a', 'A', 'b') },
    { id: 'level', kind: 'choice', label, dictionary: 'notice_level' },
    { id: 'urgent', kind: 'boolean', label },
    { id: 'crew', kind: 'user', label, multiple: true },
    { id: 'due', kind: 'date', label },
    { id: 'seen', kind: 'dateTime', label },
  ],
};

/** A Sunday evening in UTC, around which the week ends at another moment in each zone. */
const sundayEvening = Date.parse('2026-03-08T18:15:00Z');
const zones = ['UTC', 'Asia/Kathmandu', 'America/Los_Angeles', 'Pacific/Kiritimati'];

async function filled() {
  const stage = await scene();
  const { admin, server } = stage;
  const type = await designType(admin, jobs);
  const perms = ['query', 'add'].map(type.permission);
  const kim = await stage.signedIn({ username: 'kim', perms, dataScope: dataScopes.self });
  const people = [kim.id, (await server.addUser({ username: 'lee', perms })).id];
  const record = fc.record({
    title: fc.constantFrom('pump', 'pole'),
    grade: fc.constantFrom(1, 2, -3, null),
    tags: fc.subarray(['a', 'A', 'b']),
    level: fc.constantFrom('L', 'H', null),
    urgent: fc.boolean(),
    crew: fc.subarray(people),
    due: fc.constantFrom('2025-12-31', '2026-01-04', '2026-01-05', '2026-01-28', null),
    seen: fc.constantFrom(
      '1969-12-28T23:59:59.000Z',
      '2026-03-08T18:14:59.999Z',
      '2026-03-08T18:15:00.000Z',
      null,
    ),
  });
  const minutes = [-1, 0, -496, -495, 344, 345, 764, 765, 20_000];
  for (const [at, body] of fc.sample(record, { numRuns: 27, seed: 1 }).entries()) {
    const { id } = await (at % 4 ? admin : kim).must(type.api.create, { body });
    const params = { id, step: 'finish' };
    if (at % 3 === 0) await admin.must(type.api.step, { params, body: {} });
    if (at % 5 === 0) await admin.must(type.api.assign, { params, body: { assigneeId: people[at % 2] } });
    const createTime = sundayEvening + minutes[at % minutes.length] * 60_000;
    await server.db.updateTable('records').set({ createTime }).where('id', '=', id).execute();
  }
  return { admin, kim, type };
}

/** A list's query for the filters in its address. */
function queryAt(type, address) {
  const days = (id) => [address[`${id}From`] ?? '', address[`${id}To`] ?? ''];
  const filters = type.filtered.flatMap(({ id, kind, multiple }) => {
    if (kind.startsWith('date')) return days(id).some(Boolean) ? [[id, days(id)]] : [];
    return id in address ? [[id, multiple ? [address[id]] : address[id]]] : [];
  });
  return { ...Object.fromEntries(filters), keywords: address.keywords, without: address.without };
}

test('the device and the server give one summary, each bar of which leads to exactly its rows', async () => {
  const { admin, kim, type } = await filled();
  const addresses = [
    {},
    { keywords: 'pump', urgent: 'false' },
    { tags: 'a', state: 'open' },
    { dueFrom: '2026-01-01', createTimeTo: '2026-03-09' },
  ];
  const cases = addresses.flatMap((address, at) =>
    [admin, kim].map((reader) => [address, reader, zones[at]]),
  );

  for (const [address, reader, tz] of cases) {
    const page = (at) => reader.must(type.api.page, { query: { ...queryAt(type, at), tz, pageSize: 100 } });
    const { list } = await page(address);
    for (const field of summaryFields(type)) {
      const query = { ...queryAt(type, address), tz, by: field.id };
      const { names: _names, ...summary } = await reader.must(type.api.summary, { query });
      expect(summary, JSON.stringify(query)).toEqual(summaryOfRows(field, list, query));
      const lacking = type.emptiable.includes(field)
        ? await page({ ...address, without: field.id })
        : { total: 0 };
      expect(lacking.total).toBe(summary.without);
      for (const bar of barsOf(field, summary).filter(({ count }) => count > 0)) {
        const { total } = await page({ ...address, ...filtersOfBar(field, bar, address) });
        expect(total, JSON.stringify([query, bar])).toBe(bar.count);
      }
    }
  }
});

test('a summary keeps to the caller’s scope, names its people, and needs the right to list', async () => {
  const { admin, signedIn } = await scene();
  const type = await designType(admin, jobs);
  const worker = (username, actions) =>
    signedIn({ username, perms: actions.map(type.permission), dataScope: dataScopes.self });
  const [kim, lee] = [await worker('kim', ['query', 'add']), await worker('lee', ['add'])];
  for (const author of [kim, lee, admin]) await author.must(type.api.create, { body: { title: 'Pump' } });

  const query = { by: 'createBy' };
  expect(await kim.must(type.api.summary, { query })).toEqual({
    total: 1,
    without: 0,
    groups: [{ value: kim.id, count: 1 }],
    names: { [kim.id]: 'kim' },
  });
  expect(await lee.call(type.api.summary, { query })).toMatchObject({ status: 403 });
  expect(await admin.call(type.api.summary, { query: { by: 'title' } })).toMatchObject({ status: 400 });
});
