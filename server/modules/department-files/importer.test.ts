import { expect, test } from 'vitest';
import { departmentFileApi } from '#contract/department-files';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { csv } from '../../../tests/support/rosters';
import { scene } from '../../../tests/support/server-scene';

const paths = (nodes, above = '') =>
  nodes.flatMap(({ name, children }) => [above + name, ...paths(children, `${above}${name}/`)]).toSorted();

async function departmentScene() {
  const stage = await scene();
  const tree = async () => paths(await stage.admin.must(departmentApi.tree));
  /** Also holds the preview to the same answer, and to saving nothing. */
  async function importing(file, query = {}, caller = stage.admin) {
    const before = await tree();
    const {
      id: _id,
      rows: _rows,
      ...preview
    } = await caller.must(departmentFileApi.import, { file, query: { ...query, dryRun: true } });
    expect(await tree()).toEqual(before);
    const result = await caller.must(departmentFileApi.import, { file, query });
    expect(result).toMatchObject(preview);
    return result;
  }
  return { ...stage, tree, importing };
}

test('a tree imports in any order, past one batch, and the same file again changes nothing', async () => {
  const { admin, importing, tree } = await departmentScene();
  const crews = Array.from(
    { length: 120 },
    (_, at) => `C${at},Crew ${at},${at % 2 ? 'N' : 'Field / North'},`,
  );
  const file = csv(
    '部门编号,部门名称,上级部门,部门状态',
    ...crews,
    'N,North,Field,停用',
    'F,Field,HQ,正常',
    'T,Top,0,',
  );

  expect(await importing(file)).toMatchObject({ added: 123, messageList: [] });
  expect(await tree()).toEqual(
    expect.arrayContaining(['HQ/Field/North/Crew 118', 'HQ/Field/North/Crew 119', 'Top']),
  );
  expect(await importing(file)).toMatchObject({ unchanged: 123 });

  const logged = async (keywords) =>
    (await admin.must(logApi.page, { query: { keywords } })).list.map((entry) => entry.content);
  expect(await logged('Import a file of dep')).toEqual(Array(2).fill('Import a file of departments'));
  expect(await logged('Import department Top')).toEqual(['Import department Top']);
  expect((await admin.must(logApi.recent)).map(({ content }) => content)).toContain(
    'Imported departments: 123 added, 0 updated',
  );
});

test('a list of paths needs no codes', async () => {
  const { importing, tree } = await departmentScene();
  const file = csv('Department', 'HQ/North/Sales', 'HQ/North', 'HQ/South', 'HQ/South/Sales', 'HQ/North');
  expect(await importing(file)).toMatchObject({
    added: 4,
    messageList: [expect.stringContaining('already has')],
  });
  expect(await tree()).toEqual(['HQ', 'HQ/North', 'HQ/North/Sales', 'HQ/South', 'HQ/South/Sales']);
  expect(await importing(file)).toMatchObject({ added: 0, unchanged: 4 });
});

test('a path can have a column for each level', async () => {
  const { importing, tree } = await departmentScene();
  const file = csv('一级部门,二级部门,三级部门', 'HQ,North,Sales', 'HQ,North,', 'Field,,');
  expect(await importing(file)).toMatchObject({ added: 3, messageList: [] });
  expect(await tree()).toEqual(['Field', 'HQ', 'HQ/North', 'HQ/North/Sales']);
  expect(await importing(file)).toMatchObject({ unchanged: 3 });
});

test('a row obeys the tree’s rules and its author’s scope', async () => {
  const { importing, tree, newDepartment, signedIn } = await departmentScene();
  const deptId = await newDepartment('Field');
  await newDepartment('Depot', deptId);
  const perms = ['sys:dept:query', 'sys:dept:add', 'sys:dept:edit'];
  const kim = await signedIn({ username: 'kim', perms, deptId, dataScope: dataScopes.departmentAndBelow });
  const file = csv(
    'Name,Code,Parent',
    'Field,Field,Depot',
    'Mine,HQ,Field',
    'Top,T,',
    'A,A,B',
    'B,B,A',
    'Yard,Depot,',
  );

  expect((await importing(file, { update: true }, kim)).messageList).toEqual([
    expect.stringContaining('Row 2. Parent department: A department cannot be placed under itself'),
    'Row 3. Code: Another department has this code',
    'Row 4. Parent department: This is outside your data scope',
    'Row 5. Parent department: There is no department “B” in your data scope',
    'Row 6. Parent department: There is no department “A” in your data scope',
  ]);
  expect((await tree()).filter((path) => path.includes('Field/'))).toEqual([
    expect.stringMatching(/Field\/Yard$/),
  ]);
});
