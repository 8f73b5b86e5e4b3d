import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { dictionaryApi } from '#contract/dictionaries';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { menuApi } from '#contract/menus';
import { myTypesApi } from '#contract/my-types';
import { recordTypeApi } from '#contract/record-types';
import { defineType } from '#contract/records/define-type';
import { defaultWorkflow } from '#contract/records/workflow';
import { flatten } from '#contract/tree';
import { designType, faultReports } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { installCodedTypes } from './coded';

const [title, notes] = faultReports.fields;
const params = { key: 'faults' };
const saving = (who, changes) =>
  who.call(recordTypeApi.update, { params, body: { ...faultReports, ...changes } });
const refusedAt = (path, words) => ({
  status: 400,
  data: { fields: { [path]: expect.stringContaining(words) } },
});
const rowsOf = async (admin) =>
  flatten(await admin.must(menuApi.tree)).filter(({ perm }) => perm.startsWith('record:'));

test('each save that changes something is a new version, and one from an outdated version is a conflict', async () => {
  const { admin } = await scene();
  const body = { ...faultReports, workflow: true };
  expect(await admin.must(recordTypeApi.create, { body })).toEqual({ key: 'faults', version: 1 });
  expect(await admin.call(recordTypeApi.create, { body })).toMatchObject(refusedAt('key', 'Another'));
  expect((await saving(admin, {})).data.version).toBe(1);
  expect((await saving(admin, { prefix: 'X', version: 1 })).data.version).toBe(2);
  expect(await saving(admin, { prefix: 'Y', version: 1 })).toMatchObject({
    status: 409,
    data: { current: { prefix: 'X' } },
  });
  expect(await saving(admin, { key: 'other' })).toMatchObject(refusedAt('key', 'cannot change'));
  const { list } = await admin.must(logApi.page, { query: { module: 'record-types', outcome: 'success' } });
  expect(list.at(-1)).toMatchObject({ content: 'Add record type Fault reports' });
});

test('the menu follows the type, but for what an administrator has changed there', async () => {
  const { admin } = await scene();
  await designType(admin, faultReports);
  const [page, ...buttons] = await rowsOf(admin);
  expect(page).toMatchObject({
    nameEn: 'Fault reports',
    routePath: '/records/faults',
    perm: 'record:faults:query',
  });
  expect(buttons.map(({ perm }) => perm.split(':')[2]).join(' ')).toBe(
    'add edit delete assign finish approve return import export',
  );

  await admin.must(menuApi.update, { params: page, body: { name: '报修' } });
  const [finish] = defaultWorkflow.steps;
  const workflow = { ...defaultWorkflow, steps: [{ ...finish, label: { en: 'x'.repeat(60) } }] };
  await saving(admin, { name: { en: 'Faults', zh: '故障' }, workflow, archived: true });
  const rows = await rowsOf(admin);
  expect(rows[0]).toMatchObject({ id: page.id, name: '报修', nameEn: 'Faults', visible: 0 });
  expect(rows.map(({ nameEn }) => nameEn.slice(0, 3)).join(' ')).toBe('Fau Add Edi Del Ass xxx Imp Exp');

  await admin.must(menuApi.remove, { params: page });
  await saving(admin, {});
  expect(await rowsOf(admin)).toHaveLength(10);
});

test('a user is told of just the types on which they hold a permission, and of each new version', async () => {
  const { admin, signedIn } = await scene();
  const type = await designType(admin, faultReports);
  await designType(admin, { ...faultReports, key: 'other' });
  const kim = await signedIn({ username: 'kim', perms: [type.permission('add')] });
  const before = await kim.must(accountApi.me);
  await saving(admin, { prefix: 'X' });

  expect(await kim.must(accountApi.me)).toEqual({ ...before, recordTypes: { faults: 2 } });
  expect(await kim.must(myTypesApi.list)).toMatchObject([{ version: 2, definition: { prefix: 'X' } }]);
});

test('a designer may give out a new type, and later only what they hold themselves', async () => {
  const { admin, signedIn, roles, server } = await scene();
  const designing = ['query', 'add', 'edit'].map((action) => `sys:record-type:${action}`);
  const ann = await signedIn({ username: 'ann', perms: designing });
  const giving = (...actions) => ({ grants: [{ roleId: roles.staff, actions }] });
  const creating = () =>
    ann.call(recordTypeApi.create, { body: { ...faultReports, ...giving('add', 'finish') } });
  const actionsOf = async (id) =>
    (await admin.must(recordTypeApi.get, { params })).grants.find(({ roleId }) => roleId === id).actions;

  expect((await creating()).status).toBe(403);
  await server.setPerms(ann.roleId, [...designing, 'sys:role:assign']);
  expect((await creating()).status).toBe(200);
  expect(await actionsOf(roles.staff)).toEqual(['query', 'add', 'finish']);
  expect(await actionsOf(roles.administrator)).toHaveLength(10);

  expect((await saving(ann, giving('add', 'finish'))).status).toBe(200);
  expect((await saving(ann, { grants: [{ roleId: ann.roleId, actions: ['query'] }] })).status).toBe(403);
  expect((await saving(ann, { archived: true })).status).toBe(403);
  expect(await saving(admin, giving('fly'))).toMatchObject(refusedAt('grants', 'fly'));
  await saving(admin, giving('edit'));
  expect(await actionsOf(roles.staff)).toEqual(['query', 'edit']);
  // From an editor that was opened before that save.
  const stale = {
    roleId: roles.staff,
    base: ['query', 'add', 'finish'],
    actions: ['query', 'add', 'export'],
  };
  await saving(admin, { grants: [stale] });
  expect(await actionsOf(roles.staff)).toEqual(['query', 'edit', 'export']);
  await saving(admin, giving());
  expect(await actionsOf(roles.staff)).toEqual([]);
});

test('a change that its records could not follow is refused, naming the place and the cause', async () => {
  const { admin } = await scene();
  const { api } = await designType(admin, faultReports);
  const { id } = await admin.must(api.create, { body: { title: 'Pump' } });
  await admin.must(api.create, { body: { title: 'PUMP' } });
  await admin.must(api.step, { params: { id, step: 'finish' }, body: {} });
  const link = { id: 'yard', kind: 'link', to: 'yards', label: { en: 'Yard' } };
  const many = Array.from({ length: limits.fieldsOfType }, (_, at) => ({ ...notes, id: `f${at}` }));

  for (const [changes, path, words] of [
    [{ fields: [title, { ...notes, kind: 'text' }] }, 'fields.1', 'cannot change'],
    [
      { fields: [title, { ...notes, id: 'depot', kind: 'choice', dictionary: 'depots' }] },
      'fields.1.dictionary',
      'no dictionary depots',
    ],
    [{ fields: [{ ...title, unique: true }] }, 'fields.0', '“Pump” (F-1, F-2)'],
    [{ fields: [title, link] }, 'fields.1', 'yards, which does not exist'],
    [{ fields: [title, ...many] }, 'fields', `${limits.fieldsOfType} fields at most`],
    [{ fields: [notes] }, 'titleField', 'title'],
    [{ workflow: undefined }, 'workflow', 'Done cannot be removed while it has a record'],
  ])
    expect(await saving(admin, changes), words).toMatchObject(refusedAt(path, words));
  // Nor does a field come back as another kind.
  await saving(admin, { fields: [title] });
  expect(await saving(admin, { fields: [title, { ...notes, kind: 'number' }] })).toMatchObject({
    status: 400,
  });
});

test('records start in the first state of a workflow that is added, and devices fetch them again', async () => {
  const { admin } = await scene();
  const { api } = await designType(admin, { ...faultReports, workflow: undefined });
  await admin.must(api.create, { body: { title: 'Pump' } });
  const { cursor, rows } = await admin.must(api.sync);
  expect(rows).toMatchObject([{ state: null }]);

  await saving(admin, {});
  expect((await admin.call(api.sync, { query: { cursor } })).status).toBe(409);
  expect((await admin.must(api.sync)).rows).toMatchObject([{ state: 'open' }]);
});

test('a coded type gets a version when its code changes, and is the designer’s only once its code is gone', async () => {
  const coded = (changes = {}) => [{ type: defineType({ ...faultReports, ...changes }) }];
  const { admin, server, roles } = await scene({ coded: coded() });
  const standing = () => admin.must(recordTypeApi.get, { params });

  await installCodedTypes(server, coded());
  expect(await standing()).toMatchObject({ version: 1, coded: true });
  expect(await saving(admin, { prefix: 'X' })).toMatchObject({
    status: 400,
    msg: expect.stringContaining('in code'),
  });
  expect((await saving(admin, { grants: [{ roleId: roles.staff, actions: ['add'] }] })).status).toBe(200);

  await installCodedTypes(server, coded({ fields: [title] }));
  expect(await standing()).toMatchObject({ version: 2, definition: { fields: [{}, { archived: true }] } });
  await expect(
    installCodedTypes(server, coded({ fields: [title, { ...notes, kind: 'date' }] })),
  ).rejects.toThrow(/The type faults: The kind of value in “Notes”/);

  await installCodedTypes(server, []);
  expect((await saving(admin, { prefix: 'X' })).data.version).toBe(3);
});

test('a dictionary keeps its code, and stays, while a field offers it', async () => {
  const { admin, newDictionary } = await scene();
  const id = await newDictionary('sizes');
  const size = { id: 'size', kind: 'choice', label: { en: 'Size' }, dictionary: 'sizes' };
  await designType(admin, { ...faultReports, fields: [title, size] });
  const remove = () => admin.call(dictionaryApi.remove, { params: { ids: id } });

  const recode = admin.call(dictionaryApi.update, { params: { id }, body: { dictCode: 'other' } });
  for (const { msg } of [await recode, await remove()]) expect(msg).toContain('Fault reports offers');
  await designType(admin, { ...faultReports, fields: [title] });
  expect((await remove()).status).toBe(200);
});

test('a type without a word for one record is told from others by its name', async () => {
  const { admin } = await scene();
  const { api } = await designType(admin, { ...faultReports, noun: undefined });
  await admin.must(api.create, { body: { title: 'Leak' } });
  expect((await admin.must(logApi.page)).list[0].content).toBe('Add fault reports record Leak');
});
