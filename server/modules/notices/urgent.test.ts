import { expect, test } from 'vitest';
import { fromBase64, importKey } from '#contract/cipher';
import { departmentApi } from '#contract/departments';
import { deviceContactApi } from '#contract/device-contact';
import { logApi } from '#contract/logs';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { parcelApi } from '#contract/parcels';
import { dataScopes, roleApi } from '#contract/roles';
import { sealParcel } from '#contract/sealing';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { scene } from '../../../tests/support/server-scene';
import { listenTo } from '../../../tests/support/server-socket';
import { outstandingUsers } from '../recipients/outstanding';

/** Nora is in North, Yan in its Yard, and Sue in South. */
async function depots() {
  const stage = await scene();
  const { admin, newDepartment, newNotice, signedIn } = stage;
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const yard = await newDepartment('Yard', north);
  const nora = await signedIn({ username: 'nora', deptId: north });
  const yan = await signedIn({ username: 'yan', deptId: yard });
  const sue = await signedIn({ username: 'sue', deptId: south });
  const draft = async (fields) => ({ id: await newNotice('Stop work', { targetType: 2, ...fields }) });
  async function published(fields) {
    const params = await draft(fields);
    await admin.must(noticeApi.publish, { params });
    return params;
  }
  const readers = (params, query?) => admin.must(noticeApi.readers, { params, query });
  const names = async (params, query?) => (await readers(params, query)).list.map(({ username }) => username);
  return { ...stage, north, south, yard, nora, yan, sue, draft, published, readers, names };
}

test('a notice goes once to everyone in its departments, those below, its roles and its people', async () => {
  const { admin, north, sue, yan, newRole, newUser, published, names } = await depots();
  const driver = await newRole('DRIVER');
  await newUser('dan', { roleIds: [driver] });
  await newUser('left', { roleIds: [driver], deptId: north, status: 0 });

  expect(await names(await published({ targetDeptIds: [north] }))).toEqual(['nora', 'yan']);
  const params = await published({
    targetDeptIds: [north],
    targetRoleIds: [driver],
    targetUserIds: [sue.id, yan.id],
  });
  expect(await names(params)).toEqual(['dan', 'nora', 'sue', 'yan']);

  const { list } = await admin.must(logApi.page, { query: { recordId: params.id } });
  expect((await admin.must(logApi.entry, { params: list.at(-1) })).changes).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ label: 'Departments', after: 'North' }),
      expect.objectContaining({ label: 'Roles', after: 'DRIVER' }),
    ]),
  );
});

test("a department must be in the author's scope, and a role reaches only its holders there", async () => {
  const { north, south, roles, newUser, signedIn, names } = await depots();
  await newUser('near', { deptId: north });
  await newUser('far', { deptId: south });
  const perms = ['query', 'add', 'edit', 'publish'].map((action) => `sys:notice:${action}`);
  const manager = await signedIn({
    username: 'manager',
    perms,
    deptId: north,
    dataScope: dataScopes.department,
  });
  const write = (fields) =>
    manager.call(noticeApi.create, {
      body: { title: 'T', content: 'Text', type: 1, targetType: 2, ...fields },
    });

  expect(await write({ targetDeptIds: [south] })).toMatchObject({ status: 403 });
  const { data: params } = await write({ targetRoleIds: [roles.staff] });
  expect(await manager.call(noticeApi.update, { params, body: { targetDeptIds: [south] } })).toMatchObject({
    status: 403,
  });
  await manager.must(noticeApi.publish, { params });
  expect(await names(params)).toEqual(['near']);

  // The Yard is below North, but not in a scope of one department.
  const { data: toNorth } = await write({ targetDeptIds: [north] });
  expect(await manager.must(noticeApi.audience, { params: toNorth })).toEqual({ count: 3 });
});

test('a deleted department or role is told of before publishing, which is refused if nobody is left', async () => {
  const { admin, south, draft, newDepartment, newRole } = await depots();
  const [closed, role] = [await newDepartment('Closed'), await newRole('GONE')];
  const some = await draft({ targetDeptIds: [closed, south], targetRoleIds: [role] });
  const none = await draft({ targetDeptIds: [closed] });
  await admin.must(departmentApi.remove, { params: { ids: closed } });
  await admin.must(roleApi.remove, { params: { ids: role } });

  expect(await admin.must(noticeApi.audience, { params: some })).toEqual({ count: 1, deleted: 2 });
  expect(await admin.call(noticeApi.publish, { params: none })).toMatchObject({
    status: 400,
    msg: expect.stringContaining('reach nobody'),
  });
});

test('a client of 2.0.0 edits and publishes a draft without losing what it does not know', async () => {
  const { admin, north, sue, draft, names } = await depots();
  const params = await draft({ targetDeptIds: [north], requiresAck: 1 });
  const {
    targetDeptIds: _d,
    targetRoleIds: _r,
    requiresAck: _a,
    ...base
  } = await admin.must(noticeApi.form, { params });
  const edited = { ...base, targetUserIds: [sue.id] };
  await admin.must(noticeApi.update, { params, body: { ...edited, base } });
  await admin.must(noticeApi.update, { params, body: edited });
  await admin.must(noticeApi.publish, { params, body: { base: edited } });

  expect(await names(params)).toEqual(['nora', 'sue', 'yan']);
  expect((await sue.must(myNoticeApi.page)).list).toMatchObject([{ requiresAck: 1 }]);
});

test('only its own call acknowledges a notice, and Readers tells the three states by department', async () => {
  const { server, admin, north, south, yard, nora, yan, published, readers, names } = await depots();
  const params = await published({ targetDeptIds: [north, south], requiresAck: 1 });
  const start = server.clock.now();
  const at = (seconds) => new Date(start + seconds * 1000).toISOString();
  const made = (seconds) => ({ headers: { [writeHeaders.madeAt]: at(seconds) } });
  server.clock.advance(60_000);

  await nora.must(myNoticeApi.detail, { params });
  await nora.must(myNoticeApi.markAllRead);
  expect((await nora.must(myNoticeApi.page, { query: { awaitsAck: 1 } })).total).toBe(1);
  await yan.must(myNoticeApi.markRead, { params: { ids: params.id } }, made(10));
  const { cursor } = await yan.must(myNoticeApi.sync);
  for (const seconds of [30, 20, 40]) await yan.must(myNoticeApi.acknowledge, { params }, made(seconds));
  expect((await yan.must(myNoticeApi.sync, { query: { cursor } })).rows).toMatchObject([
    { isAcknowledged: 1 },
  ]);
  expect((await yan.must(myNoticeApi.page, { query: { awaitsAck: 1 } })).total).toBe(0);

  const page = await readers(params, { isAcknowledged: 1 });
  expect(page).toMatchObject({ unread: 1, read: 2, acknowledged: 1, outstanding: 2 });
  expect(page.list).toMatchObject([{ username: 'yan', readTime: at(10), ackTime: at(20) }]);
  expect(page.departments).toEqual(
    expect.arrayContaining([
      { deptId: north, deptName: 'North', total: 1, read: 1, acknowledged: 0 },
      { deptId: south, deptName: 'South', total: 1, read: 0, acknowledged: 0 },
      { deptId: yard, deptName: 'Yard', total: 1, read: 1, acknowledged: 1 },
    ]),
  );
  expect(await names(params, { isRead: 1, isAcknowledged: 0 })).toEqual(['nora']);
  expect(await names(params, { deptId: south })).toEqual(['sue']);

  await nora.must(myNoticeApi.acknowledge, { params }, made(50));
  await admin.must(userApi.remove, { params: { ids: yan.id } });
  expect(await readers(params, { isAcknowledged: 1 })).toMatchObject({
    acknowledged: 1,
    list: [{ ackTime: at(50) }],
  });
});

test("an acknowledgement that a colleague carries in is its author's", async () => {
  const { server, admin, south, sue, published, names } = await depots();
  const params = await published({ targetDeptIds: [south], requiresAck: 1 });
  const secret = crypto.randomUUID();
  await admin.must(deviceContactApi.share, { body: { secret, name: 'Gate' } });
  const { keyId, sealingKey } = await sue.must(deviceContactApi.enrol, { body: { secret } });
  const change = {
    method: 'PUT',
    path: `/notices/${params.id}/acknowledge`,
    body: '{}',
    key: crypto.randomUUID(),
  };
  const parcel = await sealParcel(
    { id: keyId, key: await importKey(fromBase64(sealingKey)) },
    { kind: 'change', number: 1, after: 0, needs: [], heardAt: server.clock.now(), change },
  );
  await admin.must(parcelApi.deliver, { body: { parcels: [parcel] } });
  expect(await names(params, { isAcknowledged: 1 })).toEqual(['sue']);
});

test('publishing again asks again, and a late acknowledgement neither counts nor is logged as if it did', async () => {
  const { admin, south, sue, published, readers } = await depots();
  const params = await published({ targetDeptIds: [south], requiresAck: 1 });
  const [{ publishTime }] = (await sue.must(myNoticeApi.page)).list;
  await sue.must(myNoticeApi.acknowledge, { params, body: { publishTime } });
  await admin.must(noticeApi.revoke, { params });
  await admin.must(noticeApi.publish, { params });
  await sue.must(myNoticeApi.acknowledge, { params, body: { publishTime } });

  expect(await readers(params)).toMatchObject({ read: 0, acknowledged: 0 });
  const { list } = await admin.must(logApi.page, { query: { module: 'my-notices' } });
  expect(list.map(({ content }) => content)).toEqual([
    'Acknowledge notice Stop work, which no longer asked for it',
    'Acknowledge notice Stop work',
  ]);
});

test('a reminder reaches those who are outstanding at once, and no second follows for ten minutes', async () => {
  const { server, admin, north, south, nora, yan, sue, published, readers } = await depots();
  const params = await published({ targetDeptIds: [north, south], requiresAck: 1 });
  const plain = await published({ targetDeptIds: [north] });
  await nora.must(myNoticeApi.markAllRead);
  await yan.must(myNoticeApi.acknowledge, { params });
  await admin.must(userApi.setStatus, { params: { id: sue.id }, query: { status: 0 } });
  expect(await outstandingUsers(server.db, params.id)).toEqual([nora.id]);
  expect(await outstandingUsers(server.db, plain.id, [nora.id, yan.id, sue.id])).toEqual([yan.id]);

  const [url, queue] = [await server.listen(), '/user/queue/message'];
  const [toNora, toYan] = [
    await listenTo(url, nora.accessToken, queue),
    await listenTo(url, yan.accessToken, queue),
  ];
  const remind = () => admin.call(noticeApi.remind, { params });
  const twice = await Promise.all([remind(), remind()]);
  expect(twice.toSorted((a, b) => a.status - b.status)).toMatchObject([
    { data: { count: 1 } },
    { status: 400, msg: expect.stringContaining('in 10 min') },
  ]);
  await expect.poll(() => toNora.heard(queue)).toMatchObject([{ ...params, isReminder: true }]);
  await toYan.flush();
  expect(toYan.heard(queue)).toEqual([]);

  expect((await readers(params)).nextReminderTime).not.toBeNull();
  server.clock.advance(600_000);
  expect((await remind()).status).toBe(200);
  await yan.must(myNoticeApi.markAllRead);
  expect((await admin.call(noticeApi.remind, { params: plain })).msg).toBe('Nobody is left to remind');
});
