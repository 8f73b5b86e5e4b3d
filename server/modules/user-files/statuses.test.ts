import { expect, test } from 'vitest';
import { userFileApi } from '#contract/user-files';
import { rosterScene } from '../../../tests/support/roster-scene';
import { csv } from '../../../tests/support/rosters';

/** A roster with these further columns, and a person for each line of values. */
const roster = (headings, ...lines) =>
  csv(`Username,Name,Roles,${headings}`, ...lines.map((line, at) => `p${at},Someone,STAFF,${line}`));

test.each([
  ['Zustand', 'Suspended', 'looks like a status', 'status'],
  ['May not log in (disabled by HR)', 'Disabled', 'looks like a status', 'status'],
  ['isDeleted', 'true', 'looks like a status', 'is-blocked'],
  ['帐号状态', '1', 'holds numbers', 'is-blocked'],
  ['状态（0正常 1停用）', '1', 'holds numbers', 'is-blocked'],
])('a column “%s” that holds “%s” needs a decision', async (heading, value, cause, target) => {
  const { admin, importing, people } = await rosterScene();
  const file = roster(heading, value);
  for (const input of [{}, { query: { dryRun: true } }, { fields: { mapping: {} } }]) {
    expect(await admin.call(userFileApi.import, { file, ...input })).toMatchObject({
      status: 400,
      data: { fields: { file: expect.stringContaining(cause) } },
    });
  }
  expect(await importing(file, { dryRun: true, mapping: { columns: { [heading]: null } } })).toMatchObject({
    added: 1,
  });
  await importing(file, { mapping: { columns: { [heading]: target } } });
  expect(await people()).toMatchObject([{ status: 0 }]);
});

test('a question is asked wherever a guess could make someone active, and nowhere else', async () => {
  const { importing } = await rosterScene();
  const remarks = Array.from({ length: 20 }, (_, at) => `Note ${at}`);
  const questioned = [
    [roster('状态,删除状态', '正常,正常', '正常,已删除'), ['删除状态']],
    [roster('userAccountControl', '514'), ['userAccountControl']],
    [roster('Leaving date', '', '2020-01-31'), ['Leaving date']],
    [roster('备注', ...remarks, '离职'), ['备注']],
    [roster('Active', '✓', ''), ['Active']],
    [csv('user_name,nick_name,status', 'kim,Kim,0'), ['status']],
    [roster('Status', '0', '1'), []],
    [roster('状态,删除状态', '正常,0'), []],
    [roster('激活状态', '是'), []],
    [roster('Block credential,DirSyncEnabled', 'False,False'), []],
    [roster('status,billing-active', 'Member,0'), []],
    [roster('Status,Employment status', 'Active,Contractor', 'Inactive,Terminated'), []],
  ];
  for (const [file, expected] of questioned) {
    const { columns } = await importing(file, { dryRun: true, mapping: {} });
    const asked = columns.filter(({ question }) => question).map(({ heading }) => heading);
    expect(asked, await file.text()).toEqual(expected);
  }
});

test('where only those in use have a tick, a default disables the others', async () => {
  const { importing, people } = await rosterScene();
  const mapping = { columns: { Active: 'status' }, defaults: { status: 0 } };
  await importing(roster('Active', '✓', ''), { mapping });
  expect(await people()).toMatchObject([{ status: 1 }, { status: 0 }]);
});
