import { once } from 'node:events';
import { request } from 'node:http';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { chatApi } from '#contract/chat';
import { codes } from '#contract/codes';
import { departmentApi } from '#contract/departments';
import { limits } from '#contract/limits';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { keyed, scene } from '../../../tests/support/server-scene';

const department = (code) => ({ body: { id: crypto.randomUUID(), parentId: '0', name: code, code } });

test('ten copies of a change at once, and one after a restart, make one record and one audit entry', async () => {
  const { server, admin, auditOf } = await scene();
  const input = department('Field');
  const send = () => admin.call(departmentApi.create, input, keyed('k'));

  const answers = await Promise.all(Array.from({ length: 10 }, send));
  await server.restart();
  answers.push(await send());

  for (const answer of answers) expect(answer).toMatchObject({ status: 200, data: { id: input.body.id } });
  expect(await admin.must(departmentApi.tree, { query: { keywords: 'Field' } })).toHaveLength(1);
  expect(await auditOf(input.body.id)).toHaveLength(1);
});

test('a change that went through is confirmed even after its author lost the right', async () => {
  const { server, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim', perms: ['sys:dept:add'] });
  const input = department('Field');
  await kim.must(departmentApi.create, input, keyed('k'));
  await server.setPerms(kim.roleId, []);

  expect(await kim.call(departmentApi.create, input, keyed('k'))).toMatchObject({ status: 200 });
  expect(await kim.call(departmentApi.create, department('Late'), keyed('l'))).toMatchObject({ status: 403 });
});

test('keys belong to their user', async () => {
  const { admin, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim', perms: ['sys:dept:add'] });
  const input = department('Field');
  await admin.must(departmentApi.create, department('Other'), keyed('k'));

  expect(await kim.must(departmentApi.create, input, keyed('k'))).toEqual({ id: input.body.id });
});

test('a late change neither revives a deleted record nor comes from a disabled account', async () => {
  const { admin, signedIn } = await scene();
  const kim = await signedIn({
    username: 'kim',
    perms: ['sys:dept:add', 'sys:dept:edit', 'sys:dept:delete'],
  });
  const input = department('Field');
  const { id } = await kim.must(departmentApi.create, input);
  const idTaken = { status: 400, data: { fields: { id: expect.stringContaining('exists') } } };

  expect(await kim.call(departmentApi.create, { body: { ...input.body, code: 'B' } })).toMatchObject(idTaken);
  await admin.must(departmentApi.remove, { params: { ids: id } });
  expect(await kim.call(departmentApi.create, input)).toMatchObject(idTaken);
  expect(await kim.call(departmentApi.update, { params: { id }, ...input })).toMatchObject({
    status: 404,
    msg: 'This department no longer exists',
  });
  expect(await kim.call(departmentApi.remove, { params: { ids: id } })).toMatchObject({ status: 200 });

  await admin.must(userApi.setStatus, { params: { id: kim.id }, query: { status: 0 } });
  expect(await kim.call(departmentApi.create, department('Late'))).toMatchObject({ status: 401 });
  expect((await admin.must(departmentApi.tree)).map((row) => row.name)).toEqual(['HQ']);
});

test('the audit entry says who changed what, when and from where', async () => {
  const { admin, newUser, auditOf } = await scene();
  const id = await newUser('kim');
  const madeAt = '2026-01-02T03:04:05.000Z';
  const from = { address: '192.0.2.7', headers: { 'user-agent': 'Tablet', [writeHeaders.madeAt]: madeAt } };
  await admin.must(userApi.update, { params: { id }, body: { nickname: 'Kim', status: 1 } }, from);
  await admin.call(userApi.update, { params: { id }, body: { nickname: '' } });

  const [, changed, refused] = await auditOf(id);
  expect(changed).toMatchObject({
    username: 'admin',
    resource: 'users',
    action: 'PUT /user/:id',
    outcome: codes.success,
    address: '192.0.2.7',
    userAgent: 'Tablet',
    madeAt: Date.parse(madeAt),
    changes: JSON.stringify({ nickname: { before: 'kim', after: 'Kim' } }),
  });
  expect(refused).toMatchObject({ outcome: codes.invalid, changes: null });
});

test('no password is stored in the clear, nor behind a quick hash', async () => {
  const { server, admin, newUser } = await scene();
  const params = { id: await newUser('kim') };
  const secret = 'very secret words';
  await admin.must(userApi.resetPassword, { params, query: { password: secret } }, keyed('a'));
  await admin.must(userApi.resetPassword, { params, body: { password: secret } }, keyed('b'));
  const body = { oldPassword: server.adminPassword, newPassword: secret };
  await admin.must(accountApi.changePassword, { body }, keyed('c'));
  await expect(server.signIn(secret, 'typed in the wrong field')).rejects.toThrow('Wrong');

  for (const table of ['auditLog', 'receipts', 'users', 'signInFailures']) {
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain('secret');
  }
  const receipts = await server.db.selectFrom('receipts').select('fingerprint').execute();
  expect(receipts.map((receipt) => receipt.fingerprint.slice(0, 10))).toEqual(Array(3).fill('$argon2id$'));

  const another = await admin.call(
    userApi.resetPassword,
    { params, body: { password: `${secret}!` } },
    keyed('b'),
  );
  expect(another.code).toBe(codes.keyReused);
});

test('a fault undoes the change, announces nothing and shows only a request id', async () => {
  const { server, admin } = await scene();
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const heard = vi.fn();
  server.bus.subscribe(heard);
  await sql`drop table audit_log`.execute(server.db);

  const answer = await admin.call(departmentApi.create, department('Field'), keyed('k'));
  const logged = String(log.mock.lastCall);
  log.mockRestore();

  expect(answer).toMatchObject({ status: 500, code: codes.error, data: null });
  expect(logged).toContain(/^The server failed \(request ([\w-]+)\)$/.exec(answer.msg)[1]);
  expect(await admin.must(departmentApi.tree)).toHaveLength(1);
  expect(await server.db.selectFrom('receipts').selectAll().execute()).toEqual([]);
  expect(heard).not.toHaveBeenCalled();
});

/** Fills the queue of structural writes with one that does not end until it is told to, and holds no lock. */
function holdQueue({ db }) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  for (let slot = 0; slot < 100; slot++) void db.queues.structural.run({ id: String(slot) }, () => held);
  onTestFinished(release);
  return { release, waiting: () => db.queues.structural.counts().waiting };
}

test('past a user’s share of the queue the answer is 429 at once, while sign-ins and ordinary writes go on', async () => {
  const { server, admin } = await scene();
  const { release } = holdQueue(server);
  const answers = Array.from({ length: limits.writesWaiting + 1 }, (_, at) =>
    admin.call(departmentApi.create, department(`D${at}`), keyed(`k${at}`)),
  );
  expect(await Promise.race(answers)).toMatchObject({ status: 429, code: codes.tooManyRequests });
  const { refreshToken } = await server.signIn();
  expect(await server.call(authApi.refresh, { body: { refreshToken } })).toMatchObject({ status: 200 });
  await admin.must(chatApi.send, { body: { content: 'Still here' } });

  release();
  const done = (await Promise.all(answers)).filter(({ status }) => status === 200);
  expect(await admin.must(departmentApi.tree)).toHaveLength(1 + done.length);
  expect(
    await server.db.selectFrom('auditLog').selectAll().where('outcome', '!=', codes.success).execute(),
  ).toEqual([]);
});

test('a write whose caller has left before its turn is dropped, and its resend is applied', async () => {
  const { server, admin } = await scene();
  const { release, waiting } = holdQueue(server);
  const [before, input] = [waiting(), department('Field')];
  const url = await server.listen();
  const gone = once(server.app.server, 'connection').then(
    ([socket]) => new Promise((closed) => socket.on('close', closed)),
  );
  const sent = request(`${url}/prod-api/dept`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.accessToken}`, [writeHeaders.key]: 'k' },
  });
  sent.on('error', () => {}).end(JSON.stringify(input.body));
  await expect.poll(waiting).toBe(before + 1);
  sent.destroy();
  await gone;

  release();
  await expect
    .poll(() => server.db.queues.structural.counts())
    .toMatchObject({ running: 0, waiting: 0, turnedAway: 1 });
  expect(await admin.must(departmentApi.tree)).toHaveLength(1);
  await admin.must(departmentApi.create, input, keyed('k'));
});

test('an edit of a user runs alone only if it changes their roles, department or status', async () => {
  const { server, admin, newUser, newDepartment, roles } = await scene();
  const [params, deptId] = [{ id: await newUser('kim') }, await newDepartment('Field')];
  const alone = vi.spyOn(server.db.queues.structural, 'run');
  await admin.must(userApi.update, { params, body: { nickname: 'Kim', status: 1, roleIds: [roles.staff] } });
  expect(alone).not.toHaveBeenCalled();
  for (const body of [{ deptId }, { roleIds: [roles.administrator] }, { status: 0 }])
    await admin.must(userApi.update, { params, body });
  expect(alone).toHaveBeenCalledTimes(3);
});
