import { describe, expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { flatten } from '#contract/tree';
import { userApi } from '#contract/users';
import { departments, users } from '../support/device/changes';
import { openDevice } from '../support/device/device';
import { deviceScene, standingOf } from '../support/device/scene';

describe('of five changes, the second is refused and the third depends on it', () => {
  async function refusedSecond() {
    const stage = await deviceScene();
    const { device, admin, queue, hire, newUser } = stage;
    const second = hire('kim');
    const third = users.edit(second.body, { nickname: 'Kim Lee' });
    await queue(hire('one'), second, third, hire('four'), hire('five'));
    const namesake = await newUser('KIM');
    await device.drain();

    async function nicknames() {
      const { list } = await admin.must(userApi.page, { query: { field: 'nickname' } });
      return list.filter(({ id }) => id !== namesake && id !== device.owner).map((user) => user.nickname);
    }
    return { ...stage, namesake, nicknames, parked: (await device.entries())[0] };
  }

  test('the others apply, and the third is folded into the second', async () => {
    const { device, parked, nicknames } = await refusedSecond();
    expect(await nicknames()).toEqual(['five', 'four', 'one']);
    expect(await standingOf(device)).toEqual(['refused']);
    expect(parked).toMatchObject({ action: 'create', body: { username: 'kim', nickname: 'Kim Lee' } });
    expect(parked.parked.fields).toEqual({ username: 'This username is taken' });
  });

  test('a fix takes its place under a new key', async () => {
    const { device, parked, nicknames, userOf } = await refusedSecond();
    const fixed = users.create({ ...parked.body, username: 'kim2' }, parked.recordId);
    const [fix] = await device.outbox.add(device.owner, [fixed], parked);
    await device.drain();

    expect(fix.key).not.toBe(parked.key);
    expect(await nicknames()).toEqual(['five', 'four', 'Kim Lee', 'one']);
    expect(await userOf(parked.recordId)).toMatchObject({ username: 'kim2' });
  });

  test('a fix that names a record queued after it goes after that record', async () => {
    const { device, parked, queue, userOf } = await refusedSecond();
    const [{ recordId: deptId }] = await queue(departments.create({ name: 'Night shift', code: 'night' }));
    const fixed = users.create({ ...parked.body, username: 'kim2', deptId }, parked.recordId);
    await device.outbox.add(device.owner, [fixed], parked);
    await device.drain();

    expect(await device.entries()).toEqual([]);
    expect(await userOf(parked.recordId)).toMatchObject({ nickname: 'Kim Lee', deptId });
  });

  test('a retry goes through once the cause is gone', async () => {
    const { admin, device, parked, namesake, nicknames } = await refusedSecond();
    await admin.must(userApi.remove, { params: { ids: namesake } });
    await device.outbox.retry(parked, 'en');
    await device.drain();
    expect(await nicknames()).toEqual(['five', 'four', 'Kim Lee', 'one']);
  });

  test('a retry is refused in the language in which it was asked for', async () => {
    const { device, parked } = await refusedSecond();
    await device.outbox.retry(parked, 'zh-cn');
    await device.drain();
    expect((await device.entries())[0].parked.fields).toEqual({ username: '该用户名已被使用' });
  });

  test('discarding it takes the third along', async () => {
    const { device, parked } = await refusedSecond();
    expect(parked.label).toBe('Kim Lee');
    expect(await device.outbox.discard(parked)).toBe(true);
    expect(await device.entries()).toEqual([]);
  });
});

test('a user waits for their refused department, and so do later changes to them', async () => {
  const { device, queue, hire } = await deviceScene();
  const department = departments.create({ name: 'Second HQ', code: 'hq' });
  const kim = hire('kim', { deptId: department.recordId });
  await queue(department, kim, users.edit(kim.body, { deptId: null }));
  await device.drain();
  expect(await standingOf(device)).toEqual(['refused', 'waits for Second HQ', 'waits for Second HQ']);
});

describe('a queued edit is not applied, and stays readable, when meanwhile', () => {
  async function queuedEdit() {
    const stage = await deviceScene();
    const author = await stage.server.addUser({ username: 'bo', perms: ['sys:user:query', 'sys:user:edit'] });
    const device = await openDevice(stage.server, author);
    const id = await stage.newUser('kim');
    await device.outbox.add(author.id, [users.edit(await stage.userOf(id), { nickname: 'Kim Lee' })]);
    return { ...stage, author, device, id };
  }
  const edit = { body: { nickname: 'Kim Lee' } };

  test('the permission is removed', async () => {
    const { server, author, device, id, userOf } = await queuedEdit();
    await server.setPerms(author.roleId, ['sys:user:query']);
    await device.drain();

    const parked = { status: 403, message: 'You do not have permission to do this' };
    expect(await device.entries()).toMatchObject([{ ...edit, parked }]);
    expect(await userOf(id)).toMatchObject({ nickname: 'kim' });
  });

  test('the row is deleted', async () => {
    const { admin, device, id, userOf } = await queuedEdit();
    await admin.must(userApi.remove, { params: { ids: id } });
    await device.drain();

    const parked = { status: 404, message: 'This user was deleted. It stays in the bin for 30 days' };
    expect(await device.entries()).toMatchObject([{ ...edit, parked }]);
    expect(await userOf(id)).toBeNull();
  });

  test('its author is disabled', async () => {
    const { admin, author, device, id, userOf } = await queuedEdit();
    await admin.must(userApi.setStatus, { params: author, query: { status: 0 } });

    expect(await device.drain()).toEqual({ kind: 'paused' });
    expect(await device.vault.read()).toBeUndefined();
    await device.storedReads.wipe();
    expect(await device.entries()).toMatchObject([edit]);
    expect(await userOf(id)).toMatchObject({ nickname: 'kim' });
  });
});

test('queueing A under B while a colleague puts B under A is refused, and the tree stays whole', async () => {
  const { admin, device, queue, newDepartment } = await deviceScene();
  const [a, b] = [await newDepartment('A'), await newDepartment('B')];
  await queue(departments.edit(await admin.must(departmentApi.form, { params: { id: a } }), { parentId: b }));
  await admin.must(departmentApi.update, { params: { id: b }, body: { parentId: a } });
  await device.drain();

  const [{ parked }] = await device.entries();
  expect(parked.fields.parentId).toMatch('cannot be placed under itself or one of its own sub-departments');
  const tree = flatten(await admin.must(departmentApi.tree));
  expect(tree.find(({ id }) => id === a)).toMatchObject({ parentId: '0', children: [{ id: b }] });
});
