import { expect } from '@playwright/test';
import { itemApi } from '#contract/dictionary-items';
import type { Endpoint, Input } from '#contract/endpoint';
import { userApi, type UserForm } from '#contract/users';
import type { TestServer } from '../../support/server';

// What the server holds, and what a colleague does to it meanwhile.

export const userWrite = /^(POST|PUT) \/prod-api\/(user|batch)/;
export const tokenRefresh = /\/auth\/refresh-token/;
export const userEditor = ['sys:user:query', 'sys:user:add', 'sys:user:edit'] as const;

export const expireAccessTokens = (server: TestServer) => server.clock.advance(16 * 60_000);

export const storedUser = (server: TestServer, username: string) =>
  server.db.selectFrom('users').selectAll().where('username', '=', username).executeTakeFirst();

export const expectStoredUser = (server: TestServer, username: string, fields: Record<string, unknown>) =>
  expect.poll(() => storedUser(server, username)).toMatchObject(fields);

/** The accepted changes to users and departments, oldest first, such as "admin POST /user". */
export async function appliedChanges(server: TestServer) {
  const entries = await server.db
    .selectFrom('auditLog')
    .select(['username', 'action'])
    .where('resource', 'in', ['users', 'departments'])
    .where('reason', 'is', null)
    .orderBy('id')
    .execute();
  return entries.map(({ username, action }) => `${username} ${action}`);
}

export async function asColleague<E extends Endpoint>(server: TestServer, endpoint: E, input: Input<E>) {
  const { status, msg, data } = await server.call(endpoint, input, {
    token: (await server.signIn()).accessToken,
  });
  expect(status, msg).toBe(200);
  return data;
}

export async function changeUser(server: TestServer, id: string, fields: Partial<UserForm>) {
  const form = await asColleague(server, userApi.form, { params: { id } });
  await asColleague(server, userApi.update, { params: { id }, body: { ...form, ...fields } });
}

/** Gives the gender that starts as "Male" another English label. */
export async function relabelGender(server: TestServer, labelEn: string) {
  const [first] = await asColleague(server, itemApi.terms, { params: { code: 'gender' } });
  const params = { code: 'gender', id: first?.id ?? '' };
  const form = await asColleague(server, itemApi.form, { params });
  await asColleague(server, itemApi.update, { params, body: { ...form, labelEn } });
}
