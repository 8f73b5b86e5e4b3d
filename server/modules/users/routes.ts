import * as z from 'zod/mini';
import { newPassword } from '#contract/fields';
import { userApi } from '#contract/users';
import { formOf } from '../../db/merge';
import { byPinyin, withReadings } from '../../db/pinyin';
import { merging, namedRecords, ordinaryWrite, preparedWrite, read, removing, write } from '../../http/route';
import { type Passwords, refuseWeakPassword } from '../../identity/passwords';
import { mayUsePassword, type SignInPolicy } from '../../identity/sign-in-policy';
import { ruleBroken, validated } from '../../refusal';
import { scopeKey, usersHiddenFrom } from '../access/scope';
import { changesSince } from '../sync/changes-since';
import { userPage, usersToList, visibleUsers, withRoleIds } from './lists';
import { createUser, deleteUser, getUser, resetPassword, updateUser } from './service';

const withPassword = z.object({ password: newPassword });

export const userRoutes = (passwords: Passwords, policy: SignInPolicy) => [
  read(userApi.page, ({ db, actor, query }) => userPage(db, actor, query)),

  read(userApi.sync, ({ db, actor, query }) =>
    changesSince(db, query, {
      resource: 'users',
      visible: visibleUsers(db, actor),
      total: usersToList(db, actor, {}),
      except: usersHiddenFrom(actor),
      scopeKey: scopeKey(actor),
      present: (rows) => withRoleIds(db, rows),
    }),
  ),

  read(userApi.options, async ({ db, actor }) => {
    const active = await visibleUsers(db, actor)
      .clearSelect()
      .select(['id as value', 'nickname as label', 'username', 'deptId', 'deptName'])
      .select('nicknamePinyin as labelPinyin')
      .where('status', '=', 1)
      .orderBy(byPinyin('nickname'))
      .orderBy('id')
      .execute();
    return active.map(withReadings);
  }),

  read(userApi.form, async ({ db, actor, params }) =>
    formOf(userApi.form.result, await getUser(db, actor, params.id)),
  ),

  write(userApi.create, ({ body: { id, ...form }, ...call }) => createUser(call, id, form)),
  ordinaryWrite(merging(userApi.update), namedRecords('users'), (call) =>
    updateUser(call, call.params.id, call.body),
  ),
  write(userApi.setStatus, (call) => updateUser(call, call.params.id, call.query)),
  write(userApi.remove, (call) => removing(call, (id, base) => deleteUser(call, id, base))),

  preparedWrite(userApi.resetPassword, async ({ db, params, query, body }) => {
    const { password } = validated(withPassword, { password: body.password ?? query.password });
    await refuseWeakPassword(db, 'password', password);
    const hash = await passwords.hash(password);
    return async (call) => {
      await resetPassword(call, params.id, hash, body.replaces);
      // Last, so that it tells nothing about a user who is out of the caller's reach.
      if (await mayUsePassword(call.db, policy, params.id)) return null;
      throw ruleBroken({
        en: 'Passwords are turned off: this user signs in by single sign-on',
        zh: '密码登录已关闭，该用户需通过单点登录进入',
      });
    };
  }),
];
