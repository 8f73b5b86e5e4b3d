import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { userApi } from '#contract/users';
import { scene } from '../../tests/support/server-scene';

async function logged(options = {}) {
  const lines = [];
  const stage = await scene({
    ...options,
    log: { level: 'info', stream: { write: (line) => lines.push(line) } },
  });
  return { ...stage, lines, last: () => JSON.parse(lines.at(-1)) };
}

test('each call leaves one line, under the id that its answer and its audit entry carry', async () => {
  const { server, admin, newUser, auditOf, lines, last } = await logged();
  const id = await newUser('kim');
  const before = lines.length;
  const response = await server.app.inject({
    method: 'PUT',
    url: `/prod-api/user/${id}/password/reset?password=a+secret+in+the+query`,
    headers: { authorization: `Bearer ${admin.accessToken}` },
  });
  const { requestId, userId } = (await auditOf(id)).at(-1);
  expect(response.headers['x-request-id']).toBe(requestId);
  expect(last()).toMatchObject({
    level: 'info',
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    reqId: requestId,
    method: 'PUT',
    path: `/prod-api/user/${id}/password/reset`,
    status: 200,
    ms: expect.any(Number),
    ip: '127.0.0.1',
    userId,
  });

  await server.app.inject('/prod-api/health');
  await server.call(authApi.login, { body: { username: 'a secret typed as a name', password: 'secret' } });
  expect(last()).toMatchObject({ status: 400, code: 'A0210' });
  expect(lines).toHaveLength(before + 2);
  for (const secret of ['secret', server.adminPassword, admin.accessToken, admin.refreshToken])
    expect(lines.join('')).not.toContain(secret);
});

test('a fault is logged with its stack and its id, and without the values of the row', async () => {
  const { server, admin, roles, newUser, lines } = await logged();
  await sql`create unique index one_each on users (nickname)`.execute(server.db);
  await newUser('kim', { nickname: 'a private name' });
  const body = { username: 'lee', nickname: 'a private name', roleIds: [roles.staff] };
  const { status, msg } = await admin.call(userApi.create, { body });

  const fault = lines.map((line) => JSON.parse(line)).find(({ level }) => level === 'error');
  expect([status, msg]).toEqual([500, `The server failed (request ${fault.reqId})`]);
  expect(fault.err.stack).toMatch(/unique/i);
  expect(lines.join('')).not.toContain('a private name');
});

test('only a trusted proxy is believed about the address, and only about the last one', async () => {
  const { server, last } = await logged({ trustProxy: ['192.0.2.0/24'] });
  const headers = { 'x-forwarded-for': '203.0.113.1, 198.51.100.7' };
  await server.call(authApi.captcha, {}, { headers, address: '192.0.2.5' });
  expect(last().ip).toBe('198.51.100.7');
  await server.call(authApi.captcha, {}, { headers, address: '198.51.100.9' });
  expect(last().ip).toBe('198.51.100.9');
});
