import { expect, test } from 'vitest';
import { binApi } from '#contract/bin';
import { logApi } from '#contract/logs';
import { recordTypeApi } from '#contract/record-types';
import { designType, faultReports } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';

// A type changes while it has records, and while devices hold writes that were made with an earlier version.

const option = (value) => ({ value, label: { en: value } });
const [title, notes] = faultReports.fields;
const tags = {
  id: 'tags',
  kind: 'choice',
  multiple: true,
  label: { en: 'Tags' },
  options: ['a', 'b'].map(option),
};
const cost = { id: 'cost', kind: 'number', label: { en: 'Cost' } };

async function typeScene() {
  const stage = await scene();
  const { admin } = stage;
  const redesign = (fields, more = {}) => designType(admin, { ...faultReports, fields, ...more });
  const { api } = await redesign([title, notes, tags]);
  return {
    ...stage,
    api,
    redesign,
    create: (body) => admin.call(api.create, { body }),
    edit: (id, body) => admin.call(api.update, { params: { id }, body }),
    rowOf: (id) => admin.must(api.get, { params: { id } }),
  };
}

const refusedAt = (field) => ({ status: 400, data: { fields: { [field]: expect.any(String) } } });

test('a write is checked against the version that it names, and by default the latest', async () => {
  const { redesign, create, edit, rowOf } = await typeScene();
  await redesign([{ ...title, maxLength: 3 }, notes, tags, { ...cost, required: true }]);

  expect(await create({ title: 'Gas' })).toMatchObject(refusedAt('cost'));
  expect(await create({ title: 'Gas', cost: 1, typeVersion: 3 })).toMatchObject(refusedAt('typeVersion'));
  const { id } = (await create({ title: 'Water leak', typeVersion: 1 })).data;
  expect(await rowOf(id)).toMatchObject({ title: 'Water leak', cost: null });

  // What an edit leaves alone is not its author's doing.
  const base = { title: 'Water leak', notes: '', tags: [], cost: null };
  expect(await edit(id, { ...base, notes: 'Wet', base })).toMatchObject({ status: 200 });
  expect(await edit(id, { title: 'Water leaks' })).toMatchObject(refusedAt('title'));
});

test('a removed field keeps its values, takes more from older versions, and brings them back to devices', async () => {
  const { admin, api, redesign, create, edit, rowOf } = await typeScene();
  const { id } = (await create({ title: 'A', notes: 'First' })).data;
  const { cursor } = await admin.must(api.sync);
  const without = await redesign([title, tags]);

  expect(without.archived).toMatchObject([{ id: 'notes' }]);
  expect(await rowOf(id)).not.toHaveProperty('notes');
  expect((await admin.must(api.page, { query: { keywords: 'first' } })).total).toBe(0);
  expect(await create({ title: 'B', notes: 'Now' })).toMatchObject(refusedAt('notes'));
  await edit(id, { title: 'A2' });
  await edit(id, { notes: 'Second', base: { notes: 'First' }, typeVersion: 1 });
  expect(await edit(id, { notes: 'Third', base: { notes: 'First' }, typeVersion: 1 })).toMatchObject({
    status: 409,
  });
  expect(await admin.must(api.sync, { query: { cursor } })).toMatchObject({ typeVersion: 2, rows: [{ id }] });
  expect(JSON.stringify(await admin.must(api.timeline, { params: { id } }))).not.toContain('Second');
  const [entry] = (await admin.must(logApi.page, { query: { recordId: id, outcome: 'success' } })).list;
  expect((await admin.must(logApi.entry, { params: entry })).changes).toMatchObject([{ label: 'Notes' }]);

  await redesign([title, notes, tags]);
  expect(await admin.call(api.sync, { query: { cursor } })).toMatchObject({ status: 409 });
  expect((await admin.must(api.page, { query: { keywords: 'second' } })).list).toMatchObject([
    { notes: 'Second' },
  ]);
});

test('a removed option stays in its records, and can be chosen only from a version that offered it', async () => {
  const { admin, api, redesign, create, edit, rowOf } = await typeScene();
  const { id } = (await create({ title: 'A', tags: ['a'] })).data;
  await redesign([title, notes, { ...tags, options: ['b', 'c'].map(option) }]);

  expect(await create({ title: 'B', tags: ['a'] })).toMatchObject(refusedAt('tags'));
  expect(await create({ title: 'B', tags: ['a'], typeVersion: 1 })).toMatchObject({ status: 200 });
  await edit(id, { tags: ['a', 'c'] });
  await edit(id, { tags: ['a', 'b'], base: { tags: ['a'] }, typeVersion: 1 });
  expect((await rowOf(id)).tags).toEqual(['a', 'b', 'c']);
  expect((await admin.must(api.page, { query: { tags: ['a'] } })).total).toBe(2);
});

test('a write from an older version may fill a later field, but none that no version has', async () => {
  const { redesign, create, rowOf } = await typeScene();
  await redesign([title, notes, tags, cost]);

  expect(await rowOf((await create({ title: 'A', cost: '2,5', typeVersion: 1 })).data.id)).toMatchObject({
    cost: 2.5,
  });
  expect(await create({ title: 'A', colour: '', typeVersion: 1 })).toMatchObject(refusedAt('colour'));
});

test('a field that has become unique is so for writes from any version', async () => {
  const { redesign, create } = await typeScene();
  await create({ title: 'Pump' });
  await redesign([{ ...title, unique: true }, notes, tags]);
  expect(await create({ title: 'PUMP', typeVersion: 1 })).toMatchObject(refusedAt('title'));
});

test('an archived type takes only what was queued before, until it is brought back', async () => {
  const { admin, redesign, create, edit } = await typeScene();
  await admin.must(recordTypeApi.archive, { params: { key: 'faults' } });

  expect(await create({ title: 'New' })).toMatchObject({
    status: 400,
    msg: expect.stringContaining('is archived'),
  });
  const { id } = (await create({ title: 'Queued', typeVersion: 1 })).data;
  expect(await edit(id, { notes: 'Queued', typeVersion: 1 })).toMatchObject({ status: 200 });
  expect(await edit(id, { notes: 'New' })).toMatchObject({ status: 400 });
  await redesign([title, notes, tags]);
  expect(await create({ title: 'New' })).toMatchObject({ status: 200 });
});

test('records from before a yes-or-no field count as no', async () => {
  const { admin, api, redesign, create } = await typeScene();
  await create({ title: 'Old' });
  await redesign([title, { id: 'safe', kind: 'boolean', label: { en: 'Safe' }, default: true }]);
  await create({ title: 'Safe' });
  await create({ title: 'Unsafe', safe: false });
  const titles = async (query) => (await admin.must(api.page, { query })).list.map((row) => row.title);

  expect(await titles({ field: 'safe' })).toEqual(['Old', 'Unsafe', 'Safe']);
  expect(await titles({ safe: false, field: 'title' })).toEqual(['Old', 'Unsafe']);
});

test('an approval or a delete from before a field was added is a conflict once a colleague has filled that in', async () => {
  const { admin, api, redesign, create, edit } = await typeScene();
  const { id } = (await create({ title: 'Leak' })).data;
  await admin.must(api.step, { params: { id, step: 'finish' }, body: {} });
  const form = { title: 'Leak', notes: '', tags: [] };
  const approve = () =>
    admin.call(api.step, { params: { id, step: 'approve' }, body: { base: { ...form, state: 'done' } } });
  await redesign([title, notes, tags, cost]);
  await edit(id, { cost: 9000 });

  const conflict = { status: 409, data: { conflicts: ['cost'], current: { cost: 9000 } } };
  expect(await approve()).toMatchObject(conflict);
  expect(await admin.call(api.remove, { params: { ids: id }, body: { base: form } })).toMatchObject(conflict);
  await edit(id, { cost: null });
  expect((await approve()).status).toBe(200);
});

test('a field that takes fewer photos now still takes what its author was allowed', async () => {
  const { redesign, create } = await typeScene();
  const photos = { id: 'photos', kind: 'photos', label: { en: 'Photos' } };
  const { version } = await redesign([title, { ...photos, max: 3 }]);
  await redesign([title, { ...photos, max: 1 }]);
  const body = { title: 'Leak', photos: [crypto.randomUUID(), crypto.randomUUID()] };

  expect(await create(body)).toMatchObject(refusedAt('photos'));
  expect(await create({ ...body, typeVersion: version })).toMatchObject({ status: 200 });
});

test('a device that does not keep a linked record hears of its new title, and of its return from the bin', async () => {
  const { admin, api, redesign, create } = await typeScene();
  const assets = await designType(admin, { ...faultReports, key: 'assets', keep: { open: true } });
  await redesign([title, { id: 'asset', kind: 'link', to: 'assets', label: { en: 'Asset' } }]);
  const params = await admin.must(assets.api.create, { body: { title: 'Pump' } });
  await create({ title: 'Leak', asset: params.id });
  await create({ title: 'Elsewhere' });
  async function namesAfter(endpoint, input) {
    const { cursor } = await admin.must(api.sync);
    await admin.must(endpoint, input);
    return (await admin.must(api.sync, { query: { cursor } })).rows.map(({ names }) => names[params.id]);
  }

  expect(await namesAfter(assets.api.update, { params, body: { notes: 'Oiled' } })).toEqual([]);
  expect(await namesAfter(assets.api.update, { params, body: { title: 'Pump 2' } })).toEqual(['Pump 2']);
  expect(await namesAfter(assets.api.remove, { params: { ids: params.id } })).toEqual([undefined]);
  expect(await namesAfter(binApi.restore, { params })).toEqual(['Pump 2']);
});
