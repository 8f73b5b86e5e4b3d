import { describe, expect, onTestFinished, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { itemApi } from '#contract/dictionary-items';
import { userApi } from '#contract/users';
import { openDeviceDatabase } from '@/offline/device-database';
import { changedFields } from '@/offline/outbox/entry';
import { createOutbox } from '@/offline/outbox/outbox';
import { departments, users } from '../support/device/changes';
import { lost } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';

/** Kim, and a way to queue edits of her, each on top of the last. */
async function editingKim() {
  const stage = await deviceScene();
  const id = await stage.newUser('kim');
  let shown = await stage.userOf(id);
  return {
    ...stage,
    id,
    shown: () => shown,
    edit: async (fields) => {
      const [entry] = await stage.queue(users.edit(shown, fields));
      shown = { ...shown, ...fields };
      return entry;
    },
    colleagueSets: (body) => stage.admin.must(userApi.update, { params: { id }, body }),
  };
}

describe('disabling and enabling again leaves a colleague’s disable standing', () => {
  test.for(['never sent', 'sent and lost'])('when the first change was %s', async (first) => {
    const { device, id, edit, colleagueSets, userOf } = await editingKim();
    await edit({ status: 0 });
    if (first === 'sent and lost') await device.connect(lost).drain();
    await edit({ status: 1 });
    await colleagueSets({ status: 0 });
    await device.drain();

    expect(await device.entries()).toEqual([]);
    expect(await userOf(id)).toMatchObject({ status: 0 });
  });
});

test('the same value as a colleague’s is no conflict, and the other fields are applied', async () => {
  const { device, id, edit, colleagueSets, userOf } = await editingKim();
  await edit({ nickname: 'Kim', mobile: '5550001' });
  await colleagueSets({ nickname: 'Kim' });
  await device.drain();

  expect(await device.entries()).toEqual([]);
  expect(await userOf(id)).toMatchObject({ nickname: 'Kim', mobile: '5550001' });
});

test('several edits meet a colleague’s as one conflict, about the latest values', async () => {
  const { device, edit, colleagueSets } = await editingKim();
  await edit({ nickname: 'Kin' });
  await edit({ mobile: '5550001' });
  await edit({ nickname: 'Kim Lee' });
  await colleagueSets({ nickname: 'Kim Park', mobile: '5550002' });
  await device.drain();

  expect(await device.entries()).toMatchObject([
    {
      body: { nickname: 'Kim Lee', mobile: '5550001', base: { nickname: 'kim', mobile: '' } },
      parked: { conflicts: ['nickname', 'mobile'], changedBy: { nickname: { name: 'Admin' } } },
    },
  ]);
});

test('a conflict is stated anew when the colleague edits again, and ends if they go back', async () => {
  const { device, id, edit, colleagueSets, userOf } = await editingKim();
  await edit({ nickname: 'Kim Lee' });
  await colleagueSets({ nickname: 'Kim Park' });
  const tab = device.openTab(['users']);
  onTestFinished(() => tab.close());
  await tab.send();

  await colleagueSets({ nickname: 'Kim Parker' });
  await tab.refresh();
  await expect.poll(() => tab.entries()[0].parked?.current.nickname).toBe('Kim Parker');

  await colleagueSets({ nickname: 'kim' });
  await tab.refresh();
  await expect.poll(() => userOf(id)).toMatchObject({ nickname: 'Kim Lee' });
});

test('calling off a delete brings back the edit that was turned down before it', async () => {
  const { device, edit, shown, queue, colleagueSets } = await editingKim();
  await edit({ nickname: 'Kim Lee' });
  await colleagueSets({ nickname: 'Kim Park' });
  await device.drain();
  await queue(users.remove(shown()));
  await device.drain();
  const entries = await device.entries();
  expect(entries).toMatchObject([{ action: 'delete', parked: { conflicts: ['nickname'] } }]);

  await device.outbox.discard(entries[0]);
  await device.drain();
  expect(await device.entries()).toMatchObject([
    { body: { nickname: 'Kim Lee' }, parked: { kind: 'conflict' } },
  ]);
});

test('a delete after a disable goes through though a colleague has disabled the user too', async () => {
  const { device, id, edit, shown, queue, colleagueSets, userOf } = await editingKim();
  await edit({ status: 0 });
  await queue(users.remove(shown()));
  await colleagueSets({ status: 0 });
  await device.drain();
  expect(await userOf(id)).toBeNull();
});

test('an item that release 2.0.0 queued under a code goes to the dictionary that its author meant', async () => {
  const { admin, device, queue, newDictionary } = await deviceScene();
  const dictId = await newDictionary('my_tools');
  await newDictionary('tools');
  const recordId = crypto.randomUUID();
  await queue({
    resource: 'dictionary-items',
    recordId,
    action: 'create',
    method: 'POST',
    path: '/dicts/tools/items',
    body: { id: recordId, label: 'Hammer', value: 'hammer' },
    context: { dictCode: 'tools', dictId },
    needs: [dictId],
  });
  await device.drain();
  expect(await admin.must(itemApi.terms, { params: { code: 'my_tools' } })).toMatchObject([{ id: recordId }]);
});

describe('undoing the first of several changes', () => {
  test('leaves the later ones, based on what the server has', async () => {
    const { device, id, edit, userOf } = await editingKim();
    const first = await edit({ nickname: 'Kin', mobile: '5550001' });
    await edit({ nickname: 'Kim Lee' });
    await edit({ nickname: 'Kin' });
    await edit({ nickname: 'Kim' });
    await device.outbox.discard(first);
    await device.drain();

    expect(await device.entries()).toEqual([]);
    expect(await userOf(id)).toMatchObject({ nickname: 'Kim', mobile: '' });
  });

  test('takes along one that only put the old value back', async () => {
    const { device, edit } = await editingKim();
    const first = await edit({ status: 0 });
    await edit({ status: 1 });
    await device.outbox.discard(first);
    expect(await device.entries()).toEqual([]);
  });

  test('lets a later delete through', async () => {
    const { device, id, edit, shown, queue, userOf } = await editingKim();
    const first = await edit({ nickname: 'Kin' });
    await queue(users.remove(shown()));
    await device.outbox.discard(first);
    await device.drain();
    expect(await userOf(id)).toBeNull();
  });
});

describe('an add whose code is taken', () => {
  async function secondHq() {
    const stage = await deviceScene();
    const add = departments.create({ name: 'Second HQ', code: 'hq' });
    await stage.queue(add);
    return { ...stage, added: add.body };
  }

  test('goes through if a later edit has changed that code', async () => {
    const { admin, device, queue, added } = await secondHq();
    await queue(departments.edit(added, { code: 'hq2' }));
    await device.drain();

    expect(await device.entries()).toEqual([]);
    expect(await admin.must(departmentApi.form, { params: added })).toMatchObject({ code: 'hq2' });
  });

  test.for(['before', 'after'])('comes to nothing if it is deleted %s the refusal', async (when) => {
    const { admin, device, queue, added } = await secondHq();
    const inside = departments.create({ name: 'Yard', code: 'yard', parentId: added.id });
    await queue(inside);
    if (when === 'after') await device.drain();
    await queue(departments.remove(added, [inside.recordId]));
    await device.drain();

    expect(await device.entries()).toEqual([]);
    expect(await admin.must(departmentApi.tree)).toHaveLength(1);
  });

  test('can be undone after a retry that has not left the device', async () => {
    const { device } = await secondHq();
    await device.drain();
    const [parked] = await device.entries();
    await device.outbox.retry(parked, 'en');
    const [retried] = await device.entries();
    expect(await device.outbox.discard(retried)).toBe(true);
  });

  test('goes through on a retry once the code is free, though the server has kept its refusal', async () => {
    const { admin, device, added } = await secondHq();
    await device.drain();
    const [hq] = await admin.must(departmentApi.tree);
    await admin.must(departmentApi.update, { params: hq, body: { code: 'old' } });
    await device.outbox.retry((await device.entries())[0], 'en');
    await device.drain();
    expect(await admin.must(departmentApi.form, { params: added })).toMatchObject({ code: added.code });
  });
});

test('edits that swap two unique values go one by one, even if a colleague agrees with a part', async () => {
  const { admin, device, queue, newDepartment } = await deviceScene();
  const formOf = (id) => admin.must(departmentApi.form, { params: { id } });
  const [a, b] = [await formOf(await newDepartment('a')), await formOf(await newDepartment('b'))];
  await queue(
    departments.edit(a, { code: 'spare', name: 'Yard' }),
    departments.edit(b, { code: 'a' }),
    departments.edit({ ...a, code: 'spare', name: 'Yard' }, { code: 'b' }),
  );
  await admin.must(departmentApi.update, { params: a, body: { name: 'Yard' } });
  await device.drain();

  expect(await standingOf(device)).toEqual([]);
  expect([(await formOf(a.id)).code, (await formOf(b.id)).code]).toEqual(['b', 'a']);
});

test('changes that release 2.0.0 left waiting behind a conflict are folded into it', async () => {
  const { shown } = await editingKim();
  const database = openDeviceDatabase(crypto.randomUUID());
  const parked = { kind: 'conflict', conflicts: ['nickname'], current: { nickname: 'Kim Park' } };
  const stored = [
    { ...users.edit(shown(), { nickname: 'Kin' }), key: 'a', attemptedAt: 1, parked },
    { ...users.edit({ ...shown(), nickname: 'Kin' }, { nickname: 'Kim' }), key: 'b' },
  ];
  await database.transact(['outbox'], 'readwrite', (store) => {
    for (const entry of stored) store('outbox').put({ ...entry, owner: 'me', madeAt: 1 });
  });
  const outbox = createOutbox(database, () => {});
  await outbox.restateTurnedDown('me');

  const { entries } = await outbox.list('me');
  expect(entries.map(changedFields)).toEqual([{ nickname: 'Kim' }]);
  expect(entries[0].body.base.nickname).toBe('kim');
});
