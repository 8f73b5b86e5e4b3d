import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { limits } from '#contract/limits';
import { flatten } from '#contract/tree';
import { scene } from '../../../tests/support/server-scene';

async function tree() {
  const stage = await scene();
  const a = await stage.newDepartment('A');
  const b = await stage.newDepartment('B', a);
  const c = await stage.newDepartment('C', b);
  const update = (id, body) => stage.admin.call(departmentApi.update, { params: { id }, body });
  const outline = (nodes) =>
    nodes
      .map((node) => (node.children.length > 0 ? `${node.name}(${outline(node.children)})` : node.name))
      .join(' ');
  const shape = async (query) => outline(await stage.admin.must(departmentApi.tree, { query }));
  return { ...stage, a, b, c, update, shape };
}

test('siblings go by sort, and a match whose parent is filtered out becomes a root', async () => {
  const { admin, a, b, update, shape } = await tree();
  await update(a, { sort: 0 });
  await update(b, { status: 0 });

  expect(await shape()).toBe('A(B(C)) HQ');
  expect(await shape({ keywords: 'c' })).toBe('C');
  expect(await shape({ status: 1 })).toBe('A HQ C');
  expect(flatten(await admin.must(departmentApi.options)).map((option) => option.label)).toEqual([
    'A',
    'HQ',
    'C',
  ]);
});

test('a department cannot go under itself, a descendant or nothing, nor take a used code', async () => {
  const { a, b, c, update, shape } = await tree();
  for (const parentId of [a, b, c]) {
    expect((await update(a, { parentId })).data.fields.parentId).toContain('under itself');
  }
  expect((await update(a, { parentId: 'gone' })).data.fields.parentId).toContain('does not exist');
  expect((await update(a, { code: 'hq' })).data.fields.code).toContain('has this code');
  expect(await shape()).toBe('HQ A(B(C))');
});

test('of two moves that together would make a loop, one is refused', async () => {
  const { a, newDepartment, update, shape } = await tree();
  const z = await newDepartment('Z');
  const base = { parentId: '0' };
  const answers = await Promise.all([update(a, { parentId: z, base }), update(z, { parentId: a, base })]);

  expect(new Set(answers.map((answer) => answer.status))).toEqual(new Set([200, 400]));
  expect(['HQ Z(A(B(C)))', 'HQ A(B(C) Z)']).toContain(await shape());
});

test('the depth limit counts what a moved department brings along', async () => {
  const { a, newDepartment, update } = await tree();
  const chain = ['0'];
  for (let level = 1; level <= limits.treeDepth; level++)
    chain.push(await newDepartment(`L${level}`, chain.at(-1)));

  await expect(newDepartment('Deeper', chain.at(-1))).rejects.toThrow('at most 20 levels');
  expect((await update(a, { parentId: chain[18] })).data.fields.parentId).toContain('at most 20 levels');
  expect(await update(a, { parentId: chain[17] })).toMatchObject({ status: 200 });
});

test('a delete takes the descendants that its author saw, and no people', async () => {
  const { admin, a, b, c, newUser, newDepartment, update, shape } = await tree();
  const remove = (ids, base) => admin.call(departmentApi.remove, { params: { ids }, body: { base } });
  const staffed = await newDepartment('Staffed', c);
  await newUser('kim', { deptId: staffed });

  expect(await remove(a)).toMatchObject({
    status: 400,
    msg: expect.stringContaining('Staffed still has people'),
  });
  await update(staffed, { parentId: '0' });
  expect((await remove(a, { name: 'A', descendants: [b] })).data.conflicts).toEqual(['descendants']);
  expect(Object.keys((await remove(`${a},${b}`, { name: 'A' })).data.fields)).toEqual(['base']);
  expect(await shape()).toBe('HQ A(B(C)) Staffed');

  await remove(a, { name: 'A', descendants: [c, b] });
  expect(await shape()).toBe('HQ Staffed');
});
