import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { userApi } from '#contract/users';
import { designType, faultReports } from '../../tests/support/record-types';
import { scene } from '../../tests/support/server-scene';
import { day } from '../clock';
import { removeExpired } from '../housekeeping/schedule';

const label = { en: 'Field' };
const fields = [
  ...faultReports.fields,
  { id: 'crew', kind: 'user', label, multiple: true },
  { id: 'owner', kind: 'department', label },
];

/** Kim of North has made one report, and is named in a second. A third has nothing to do with either. */
async function reported() {
  const stage = await scene();
  const { admin } = stage;
  const type = await designType(admin, { ...faultReports, fields });
  const north = await stage.newDepartment('North');
  const perms = ['query', 'add'].map(type.permission);
  const kim = await stage.signedIn({ username: 'kim', perms, deptId: north });
  const made = await kim.must(type.api.create, { body: { title: 'Made' } });
  const named = await admin.must(type.api.create, { body: { title: 'Named', crew: [kim.id], owner: north } });
  const other = await admin.must(type.api.create, { body: { title: 'Other' } });
  return { ...stage, api: type.api, perms, north, kim, made, named, other };
}

test('devices get the records again that name a renamed person or department', async () => {
  const { admin, api, north, kim, made, named } = await reported();
  for (const [endpoint, id, body] of [
    [userApi.update, kim.id, { nickname: 'Renamed' }],
    [departmentApi.update, north, { name: 'Renamed' }],
  ]) {
    const { cursor } = await admin.must(api.sync);
    await admin.must(endpoint, { params: { id }, body });
    const { rows } = await admin.must(api.sync, { query: { cursor } });
    expect(Object.fromEntries(rows.map((row) => [row.id, row.names[id]]))).toEqual({
      [made.id]: 'Renamed',
      [named.id]: 'Renamed',
    });
  }
});

test('deleted people and departments outlast the log for as long as a record or a timeline names them', async () => {
  const { admin, server, signedIn, newUser, newDepartment, api, perms, north, kim, named, other } =
    await reported();
  const lee = await signedIn({ username: 'lee', perms });
  await lee.must(api.comment, { params: other, body: { text: 'Seen' } });
  const [max, unnamed] = [await newUser('max', { nickname: 'Max' }), await newUser('unnamed')];
  await admin.must(api.update, { params: named, body: { crew: [max] } });
  await admin.must(userApi.remove, { params: { ids: [kim.id, lee.id, max, unnamed].join() } });
  await admin.must(departmentApi.remove, { params: { ids: [north, await newDepartment('South')].join() } });

  await server.clock.pass(400 * day);
  await removeExpired(server);
  const later = { token: (await server.signIn()).accessToken };
  const namesAt = async (endpoint, params) => (await server.call(endpoint, { params }, later)).data.names;
  expect(await namesAt(api.get, named)).toMatchObject({ [max]: 'Max', [north]: 'North' });
  expect(await namesAt(api.timeline, other)).toMatchObject({ [lee.id]: 'lee' });
  expect(await server.db.selectFrom('formerUsers').select('id').execute()).toHaveLength(3);
  expect(await server.db.selectFrom('formerDepartments').select('id').execute()).toEqual([{ id: north }]);
});
