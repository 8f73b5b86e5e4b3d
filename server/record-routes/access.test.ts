import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { accountApi } from '#contract/account';
import { attachmentApi } from '#contract/attachments';
import { binApi } from '#contract/bin';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { recordKinds } from '#contract/records/registry';
import { dataScopes, roleApi } from '#contract/roles';
import { archiveOfType } from '#contract/sheets/archive';
import { filesOfType } from '#contract/sheets/list-files';
import { userApi } from '#contract/users';
import { photoOf, picturedReports, pieceOf, uploadFile } from '../../tests/support/attachments';
import { designType, faultReports } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';

// Who may do what with a type's records, written out by hand.

/** Each call on one record, with the permissions that it needs, and a good request for it. */
const callsOn = ({ api }, id, caller) => ({
  get: [['query'], api.get, { params: { id } }],
  timeline: [['query'], api.timeline, { params: { id } }],
  comment: [['query'], api.comment, { params: { id }, body: { text: 'Hello' } }],
  form: [['edit'], api.form, { params: { id } }],
  update: [['edit'], api.update, { params: { id }, body: { notes: 'Edited' } }],
  step: [['query', 'finish'], api.step, { params: { id, step: 'finish' }, body: {} }],
  assign: [['assign'], api.assign, { params: { id }, body: { assigneeId: caller.id } }],
  remove: [['delete'], api.remove, { params: { ids: id } }],
});

/** Likewise for one of its files. */
const callsOnFile = (id) => ({
  facts: [['query'], attachmentApi.facts, { params: { id } }],
  content: [['query'], attachmentApi.content, { params: { id } }],
  thumbnail: [['query'], attachmentApi.thumbnail, { params: { id } }],
});

const add = async (author, type, title, more = {}) =>
  (await author.must(type.api.create, { body: { title, ...more } })).id;
const titlesIn = (rows) => rows.map(({ title }) => title).toSorted((a, b) => a.localeCompare(b));
const exportOf = async (reader, type) =>
  (await reader.must(filesOfType(type).api.export, { query: { format: 'csv' } })).text();

async function addWithPhoto(author, type, title, more = {}) {
  const photo = photoOf();
  photo.about.name = title;
  const id = await add(author, type, title, { photos: [photo.id], ...more });
  await uploadFile(author, photo);
  return { id, photo };
}

/** The names of the photos in a reader's zip. */
async function zippedFor(reader, type) {
  const zip = await reader.must(archiveOfType(type).api.export);
  const paths = Object.keys(unzipSync(new Uint8Array(await zip.arrayBuffer())));
  return titlesIn(paths.flatMap((path) => path.split('/1-').slice(1)).map((title) => ({ title })));
}

test('each call needs its own permission on its own type, and no other', async () => {
  const { admin, server, signedIn } = await scene();
  const [type, other] = [
    await designType(admin, picturedReports),
    await designType(admin, { ...faultReports, key: 'other' }),
  ];
  const { id, photo } = await addWithPhoto(admin, type, 'Leak');
  const kim = await signedIn({ username: 'kim' });
  const files = filesOfType(type).api;
  const everything = [type, other].flatMap((one) => one.actions.map(one.permission));
  const calls = {
    page: [['query'], type.api.page],
    sync: [['query'], type.api.sync],
    create: [['add'], type.api.create, { body: { title: 'New' } }],
    template: [['import'], files.template],
    import: [['import'], files.import, { file: new File(['Title\nImported'], 'list.csv') }],
    export: [['export'], files.export],
    zip: [['export'], archiveOfType(type).api.export],
    summary: [['query'], type.api.summary, { query: { by: 'state' } }],
    ...callsOnFile(photo.id),
    ...callsOn(type, id, { id: null }),
  };

  for (const [name, [actions, endpoint, input]] of Object.entries(calls)) {
    expect((await server.call(endpoint, input)).status, name).toBe(401);
    for (const lacking of actions) {
      await server.setPerms(
        kim.roleId,
        everything.filter((perm) => perm !== type.permission(lacking)),
      );
      expect((await kim.call(endpoint, input)).status, `${name} without ${lacking}`).toBe(403);
    }
    await server.setPerms(kim.roleId, actions.map(type.permission));
    expect((await kim.call(endpoint, input)).status, name).toBe(200);
  }
});

test('a record cannot be reached through another type, nor a type that is not there', async () => {
  const { admin } = await scene();
  const [type, other] = [
    await designType(admin, faultReports),
    await designType(admin, { ...faultReports, key: 'other' }),
  ];
  const id = await add(admin, type, 'Leak');
  for (const [name, [, endpoint, input]] of Object.entries(callsOn(other, id, { id: null })))
    expect((await admin.call(endpoint, input)).status, name).toBe(name === 'remove' ? 200 : 404);
  expect((await admin.must(type.api.page)).total).toBe(1);
  for (const path of ['/records/none/page', '/records/%00/page', '/sync/records:none'])
    expect((await admin.call({ method: 'GET', path })).status, path).toBe(404);
  expect((await admin.must({ method: 'GET', path: '/sync/records%3Afaults' })).total).toBe(1);
});

test('data scope holds for the list, sync, search, summary, export, the log and each call on a record or a file', async () => {
  const { admin, signedIn, newDepartment } = await scene();
  const type = await designType(admin, picturedReports);
  const north = await newDepartment('North');
  const [yard, south] = [await newDepartment('Yard', north), await newDepartment('South')];
  const perms = [...type.actions.map(type.permission), 'sys:log:query'];
  const person = (username, deptId, dataScope) => signedIn({ username, deptId, dataScope, perms });
  const people = {
    all: await person('all', south, dataScopes.everything),
    below: await person('below', north, dataScopes.departmentAndBelow),
    north: await person('north', north, dataScopes.department),
    own: await person('own', north, dataScopes.self),
    yard: await person('yard', yard, dataScopes.self),
  };
  const made = {};
  for (const [name, author] of Object.entries(people))
    made[`by-${name}`] = await addWithPhoto(author, type, `by-${name}`);
  made.given = await addWithPhoto(people.all, type, 'given', { assigneeId: people.own.id });
  const seen = {
    all: ['by-all', 'by-below', 'by-north', 'by-own', 'by-yard', 'given'],
    below: ['by-below', 'by-north', 'by-own', 'by-yard'],
    north: ['by-below', 'by-north', 'by-own'],
    own: ['by-own', 'given'],
    yard: ['by-yard'],
  };

  for (const [name, reader] of Object.entries(people)) {
    expect(titlesIn((await reader.must(type.api.page)).list)).toEqual(seen[name]);
    expect(
      titlesIn((await reader.must(type.api.page, { query: { keywords: 'f-', field: 'title' } })).list),
    ).toEqual(seen[name]);
    expect(titlesIn((await reader.must(type.api.sync, { query: { all: true } })).rows)).toEqual(seen[name]);
    expect(await zippedFor(reader, type)).toEqual(seen[name]);
    for (const by of ['state', 'createBy', 'createTime'])
      expect((await reader.must(type.api.summary, { query: { by } })).total).toBe(seen[name].length);
    for (const [title, { id, photo }] of Object.entries(made)) {
      const isSeen = seen[name].includes(title);
      expect((await exportOf(reader, type)).includes(title), `${name} ${title}`).toBe(isSeen);
      for (const [call, [, endpoint, input]] of Object.entries(callsOnFile(photo.id)))
        expect((await reader.call(endpoint, input)).status, `${name} ${call} ${title}`).toBe(
          isSeen ? 200 : 403,
        );
      if (isSeen) continue;
      expect((await reader.call(attachmentApi.sendPiece, pieceOf(photo))).status).toBe(404);
      for (const [call, [, endpoint, input]] of Object.entries(callsOn(type, id, reader)))
        expect((await reader.call(endpoint, input)).status, `${name} ${call} ${title}`).toBe(403);
      // Not even the entries of those refusals name it.
      expect((await reader.must(logApi.page, { query: { recordId: id } })).total).toBe(0);
    }
  }

  const { cursor } = await people.own.must(type.api.sync);
  await admin.must(type.api.assign, { params: { id: made.given.id }, body: { assigneeId: null } });
  expect((await people.own.must(type.api.sync, { query: { cursor } })).removed).toEqual([made.given.id]);

  // A deleted record stays in the scope that it was in, wherever its author has moved.
  await admin.must(userApi.update, { params: { id: people.yard.id }, body: { deptId: north } });
  await admin.must(type.api.remove, { params: { ids: `${made['by-own'].id},${made['by-yard'].id}` } });
  const logged = JSON.stringify(await people.north.must(logApi.page, { query: { pageSize: 1000 } }));
  expect([logged.includes('by-own'), logged.includes('by-yard')]).toEqual([true, false]);
});

/** Kim reads every record through one role, and edits and exports only her own through another. */
async function twoRoles() {
  const stage = await scene();
  const { admin, signedIn, server } = stage;
  const type = await designType(admin, faultReports);
  const wide = [type.access, 'sys:role:assign', 'sys:role:edit', 'sys:user:add'];
  const narrow = ['query', 'add', 'edit', 'export'].map(type.permission);
  const kim = await signedIn({ username: 'kim', perms: wide });
  const { roleId } = await server.addUser({ username: 'worker', perms: narrow, dataScope: dataScopes.self });
  await admin.must(userApi.update, { params: { id: kim.id }, body: { roleIds: [kim.roleId, roleId] } });
  return { ...stage, type, kim, workerRole: roleId, narrow };
}

test('the scope of a permission is that of the roles which give it', async () => {
  const { admin, type, kim } = await twoRoles();
  const [theirs, mine] = [await add(admin, type, 'Theirs'), await add(kim, type, 'Mine')];
  const edit = async (id) =>
    (await kim.call(type.api.update, { params: { id }, body: { notes: 'Hi' } })).status;

  expect(titlesIn((await kim.must(type.api.page)).list)).toEqual(['Mine', 'Theirs']);
  expect([await edit(theirs), await edit(mine)]).toEqual([403, 200]);
  // A field worker reads this when a change made offline arrives after the record was assigned elsewhere.
  await expect(kim.must(type.api.update, { params: { id: theirs }, body: { notes: 'Hi' } })).rejects.toThrow(
    'It may have passed to someone else',
  );
  expect(await exportOf(kim, type)).not.toContain('Theirs');
  const me = await kim.must(accountApi.me);
  expect(Object.keys(me.narrowerScopes).toSorted()).toEqual(['add', 'edit', 'export'].map(type.permission));
  expect(me.scopes).toContain((await kim.must(type.api.sync)).scope);
});

test('nobody hands on a permission over more records than they hold it over', async () => {
  const { admin, server, kim, workerRole, narrow } = await twoRoles();
  const editor = await server.addUser({ username: 'editor', perms: narrow });
  const menuIds = await admin.must(roleApi.menuIds, { params: { id: workerRole } });
  const offered = (await kim.must(roleApi.options)).map(({ value }) => value);

  expect([offered.includes(workerRole), offered.includes(editor.roleId)]).toEqual([true, false]);
  const widened = { params: { id: workerRole }, body: { dataScope: dataScopes.everything } };
  expect((await kim.call(roleApi.update, widened)).status).toBe(403);
  expect(
    (await kim.call(roleApi.grant, { params: { id: kim.roleId }, body: { menuIds, base: [] } })).status,
  ).toBe(403);
});

test('a link takes, and names, only a record that its user may see; all see those of a shared type', async () => {
  const { admin, signedIn } = await scene();
  const register = { ...faultReports, key: 'assets' };
  const assets = await designType(admin, register);
  const asset = { id: 'asset', kind: 'link', to: 'assets', label: { en: 'Asset' } };
  const faults = await designType(admin, { ...faultReports, fields: [...faultReports.fields, asset] });
  const perms = [
    ...['query', 'add', 'edit'].map(faults.permission),
    assets.access,
    assets.permission('edit'),
    'sys:log:query',
  ];
  const kim = await signedIn({ username: 'kim', perms, dataScope: dataScopes.self });
  const pump = await add(admin, assets, 'Secret pump');
  const params = { id: await add(admin, faults, 'Leak', { assigneeId: kim.id }) };
  await admin.must(faults.api.update, { params, body: { asset: pump } });
  await kim.must(faults.api.update, { params, body: { asset: null } });
  await admin.must(faults.api.update, { params, body: { asset: pump } });
  const [entry] = (await kim.must(logApi.page, { query: { recordId: params.id } })).list;
  const tellers = async () =>
    [
      JSON.stringify(await kim.must(faults.api.sync)),
      JSON.stringify(await kim.must(faults.api.timeline, { params })),
      JSON.stringify(await kim.must(logApi.entry, { params: entry })),
      await (await kim.must(logApi.export, { query: { format: 'csv' } })).text(),
    ].map((told) => told.includes('Secret'));
  const linking = async () =>
    (await kim.call(faults.api.create, { body: { title: 'Mine', asset: pump } })).status;
  const { cursor } = await kim.must(faults.api.sync);

  expect(await tellers()).toEqual([false, false, false, false]);
  expect(await linking()).toBe(400);

  await designType(admin, { ...register, shared: true });
  expect((await kim.call(faults.api.sync, { query: { cursor } })).status).toBe(409);
  expect(await tellers()).toEqual([true, true, true, true]);
  expect(await linking()).toBe(200);
  expect((await kim.call(assets.api.update, { params: { id: pump }, body: { notes: 'Hi' } })).status).toBe(
    403,
  );
});

test('with as many types as there may be, the log and the bin still answer a reader of narrow scope', async () => {
  const { admin, signedIn } = await scene();
  const types = [];
  for (let at = 0; at < limits.recordTypes; at++)
    types.push(await designType(admin, { ...faultReports, key: `type${at}`, workflow: undefined }));
  // Other test files share the registry.
  onTestFinished(() => types.forEach((type) => recordKinds.register(type)()));
  const ofTypes = types.flatMap((type) => ['query', 'add', 'delete'].map(type.permission));
  const perms = [...ofTypes, 'sys:log:query', 'sys:bin:query'];
  const kim = await signedIn({ username: 'kim', perms, dataScope: dataScopes.departmentAndBelow });
  const last = types.at(-1);
  await kim.must(last.api.remove, { params: { ids: await add(kim, last, 'Leak') } });

  for (const keywords of ['', 'e', 'fault report', 'Delete fault report Le']) {
    const { list } = await kim.must(logApi.page, { query: { keywords, operator: 'kim' } });
    expect(list[0].content).toBe('Delete fault report Leak');
  }
  expect((await kim.must(binApi.page)).list).toMatchObject([{ name: 'Leak' }]);
});

test('the OpenAPI document describes a type only to a caller who may list it', async () => {
  const { admin, server, signedIn } = await scene();
  await designType(admin, faultReports);
  const pathsFor = async (caller?) => {
    const headers = caller ? { authorization: `Bearer ${caller.accessToken}` } : {};
    return (await server.app.inject({ url: `${basePath}/openapi.json`, headers })).json().paths;
  };

  const paths = await pathsFor(admin);
  expect(paths).toHaveProperty(['/sync/records:faults', 'get']);
  expect(paths['/records/faults'].post.requestBody.content['application/json'].schema).toMatchObject({
    required: ['title'],
    properties: { notes: { type: 'string' }, typeVersion: { type: 'integer' } },
  });
  for (const caller of [undefined, await signedIn({ username: 'kim' })])
    expect(Object.keys(await pathsFor(caller)).filter((path) => path.includes('records'))).toEqual([]);
});
