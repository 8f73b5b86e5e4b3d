import { onTestFinished } from 'vitest';
import { configApi } from '#contract/config';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { imageApi } from '#contract/images';
import { menuApi } from '#contract/menus';
import { noticeApi } from '#contract/notices';
import { roleApi } from '#contract/roles';
import { rootId } from '#contract/tree';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { startServer, type TestServer } from './server';

/** The options of a call under this `Idempotency-Key`. */
export const keyed = (key: string) => ({ headers: { [writeHeaders.key]: key } });

/** A PNG of one pixel. */
export const picture = new File(
  [
    Buffer.from(
      'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
      'base64',
    ),
  ],
  'dot.png',
);

/** Refusals are summed by the hour, so a test that counts them must not run into the next. */
export function leaveEndOfHour({ clock }: TestServer) {
  if (new Date(clock.now()).getUTCMinutes() >= 58) clock.advance(120_000);
}

/** Calls as one signed-in user. */
export async function sessionOf(server: TestServer, username?: string, password?: string) {
  const tokens = await server.signIn(username, password);
  const call: TestServer['call'] = (endpoint, input, options) =>
    server.call(endpoint, input, { token: tokens.accessToken, ...options });

  /** The data of a call that has to succeed. */
  const must = async <E extends Parameters<typeof call>[0]>(...args: Parameters<typeof call<E>>) => {
    const { status, data, msg } = await call(...args);
    if (status !== 200) throw new Error(`${args[0].method} ${args[0].path} gave ${status}: ${msg}`);
    return data;
  };
  return { ...tokens, call, must };
}

/** A server for the running test, with its administrator signed in and ways to fill it through the API. */
export async function scene(options?: Parameters<typeof startServer>[0]) {
  const server = await startServer(options);
  onTestFinished(server.close);
  const admin = await sessionOf(server);
  const [root = '', administrator = '', staff = ''] = (await admin.must(roleApi.options)).map(
    (role) => role.value,
  );

  return {
    server,
    admin,
    roles: { root, administrator, staff },

    signedIn: async (user: Parameters<TestServer['addUser']>[0]) => {
      const added = await server.addUser(user);
      return { ...added, ...(await sessionOf(server, added.username, added.password)) };
    },
    newDepartment: async (name: string, parentId = rootId) =>
      (await admin.must(departmentApi.create, { body: { name, code: name, parentId } })).id,
    newUser: async (username: string, fields = {}) =>
      (
        await admin.must(userApi.create, {
          body: { username, nickname: username, roleIds: [staff], ...fields },
        })
      ).id,
    newDictionary: async (dictCode: string) =>
      (await admin.must(dictionaryApi.create, { body: { name: dictCode, dictCode } })).id,
    newRole: async (code: string, fields = {}) =>
      (await admin.must(roleApi.create, { body: { name: code, code, ...fields } })).id,
    newPage: async (name: string, fields = {}) =>
      (
        await admin.must(menuApi.create, {
          body: {
            parentId: rootId,
            name,
            routeName: name,
            routePath: name,
            component: 'profile/index',
            ...fields,
          },
        })
      ).id,
    newConfig: async (configKey: string) =>
      (await admin.must(configApi.create, { body: { configName: configKey, configKey, configValue: '1' } }))
        .id,
    changeSetting: async (key: string, configValue: string) => {
      const [{ id }] = (await admin.must(configApi.page, { query: { keywords: key } })).list;
      await admin.must(configApi.update, { params: { id }, body: { configValue } });
    },
    newNotice: async (title: string, fields = {}) =>
      (
        await admin.must(noticeApi.create, {
          body: { title, content: `<p>${title}</p>`, type: 1, ...fields },
        })
      ).id,
    newImage: async () => (await admin.must(imageApi.upload, { file: picture })).url,
    newItem: async (code: string, value: string, fields = {}) =>
      (await admin.must(itemApi.create, { params: { code }, body: { label: value, value, ...fields } })).id,

    auditOf: (recordId: string) =>
      server.db.selectFrom('auditLog').selectAll().where('recordId', '=', recordId).orderBy('id').execute(),
  };
}
