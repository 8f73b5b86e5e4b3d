import { expect, test } from 'vitest';
import { configApi } from '#contract/config';
import { logApi } from '#contract/logs';
import { profileApi } from '#contract/profile';
import { roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';

/** Everything that the log tells a reader: its pages, each entry, the dashboard's digest and an export. */
async function allToldTo(reader) {
  const { list } = await reader.must(logApi.page, { query: { pageSize: 100 } });
  const entries = await Promise.all(list.map(({ id }) => reader.must(logApi.entry, { params: { id } })));
  const file = await reader.must(logApi.export, { query: { format: 'csv' } });
  return JSON.stringify([entries, await reader.must(logApi.recent), await file.text()]);
}

const found = async (reader, keywords) => (await reader.must(logApi.page, { query: { keywords } })).total;

test('the log shows and finds a record’s values only for someone who may list it', async () => {
  const stage = await scene();
  const { admin, signedIn } = stage;
  await admin.must(configApi.create, {
    body: { configName: 'Gate', configKey: 'gate.pín', configValue: 'sesame' },
  });
  await stage.newUser('kim', { email: 'kim@private.example' });
  await stage.newRole('Crew', { code: 'HUSH' });
  await stage.newPage('Payroll', { routePath: 'backdoor' });
  await stage.newItem('notice_level', 'zebra', { label: 'Urgent' });
  await stage.admin.must(userApi.setStatus, {
    params: { id: await stage.newUser('lee') },
    query: { status: 0 },
  });
  const secrets = {
    'sys:config:query': 'sesame',
    'sys:user:query': 'private.example',
    'sys:role:query': 'HUSH',
    'sys:menu:query': 'backdoor',
    'sys:dict-item:query': 'zebra',
  };

  const auditor = await signedIn({ username: 'auditor' });
  for (const held of [undefined, ...Object.keys(secrets)]) {
    await stage.server.setPerms(auditor.roleId, ['sys:log:query', ...(held ? [held] : [])]);
    const told = await allToldTo(auditor);
    for (const [perm, secret] of Object.entries(secrets)) {
      expect(told.includes(secret), `${held} ${secret}`).toBe(perm === held);
      expect(await found(auditor, secret), `${held} ${secret}`).toBe(Number(perm === held));
    }
    expect(told.includes('Disabled')).toBe(held === 'sys:user:query');
    // Who did what to which record is no secret.
    expect(told).toContain('Add setting gate.pín');
    expect(await found(auditor, 'GATE.PIN')).toBe(1);
  }
});

test('a withheld entry still names its fields, and a reader sees the values of their own profile', async () => {
  const { admin, signedIn, newRole } = await scene();
  const auditor = await signedIn({ username: 'auditor', perms: ['sys:log:query'] });
  const params = { id: await newRole('Crew') };
  await admin.must(roleApi.update, { params, body: { name: 'Team', dataScope: 1 } });
  await auditor.must(profileApi.update, { body: { gender: 1 } });

  async function latestChanges(recordId) {
    const [{ id }] = (await auditor.must(logApi.page, { query: { recordId } })).list;
    return (await auditor.must(logApi.entry, { params: { id } })).changes;
  }
  expect(await latestChanges(params.id)).toMatchObject([
    { label: 'Name', before: 'Crew', after: 'Team' },
    { label: 'Data scope', before: '', after: '(only for those who may list this record)' },
  ]);
  expect(await latestChanges(auditor.id)).toMatchObject([{ label: 'Gender', after: 'Male' }]);
});
