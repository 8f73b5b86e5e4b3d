import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import {
  flag,
  id,
  idParams,
  idSet,
  instant,
  integer,
  newPassword,
  nothing,
  optional,
  requiredText,
  status,
  text,
} from './fields';
import { dayRange, listQuery, option, pageOf, timeZone } from './lists';
import { problem } from './problems';
import { syncEndpoint } from './sync';
import { cleanIdentifier } from './text/clean';
import { cleanEmail } from './text/email';
import { cleanPhone } from './text/phone';
import { readings } from './text/pinyin';
import { formEndpoints } from './writes';

export const mobile = text(40, cleanPhone).check(z.regex(/^(\+?\d{6,15})?$/, problem('mobile')));

/** The longest address that mail can be sent to (RFC 5321). */
const longestEmail = 254;

export const email = text(longestEmail, cleanEmail).check(
  z.regex(/^([^\s@<>,;:]+@[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)+)?$/u, problem('email')),
);

export const userForm = z.object({
  /** Fixed once the user exists. */
  username: requiredText(64, cleanIdentifier).check(z.regex(/^\S*$/, problem('noSpaces'))),
  nickname: requiredText(64),
  deptId: z._default(z.nullable(id), null),
  roleIds: idSet.check(z.minLength(1)),
  /** A value of the `gender` dictionary. */
  gender: z._default(z.nullable(integer(0, 999)), null),
  mobile: optional(mobile),
  email: optional(email),
  avatar: optional(text(255)),
  status,
});
export type UserForm = z.output<typeof userForm>;

const user = z.extend(userForm, {
  id: z.string(),
  deptName: z.nullable(z.string()),
  /** Joined by commas, in the order of `roleIds`. */
  roleNames: z.string(),
  twoFactor: z.optional(flag),
  pinyin: readings,
  createTime: instant,
  updateTime: instant,
});
export type User = z.output<typeof user>;

/** Unsorted, the last updated come first. Departments of one name sort apart. `keywords` searches username, nickname and mobile. */
export const userQuery = z.object({
  ...listQuery([
    'username',
    'nickname',
    'gender',
    'deptName',
    'roleNames',
    'mobile',
    'email',
    'status',
    'createTime',
    'updateTime',
  ]),
  status: z.optional(flag),
  /** That department and those below it. */
  deptId: z.optional(id),
  /** Holders of any of these. */
  roleIds: z.optional(idSet),
  createTime: dayRange,
  tz: timeZone,
});
export type UserQuery = z.output<typeof userQuery>;

/** Other servers of this API send only the name, which namesakes share. */
const userOption = z.object({
  ...z.pick(option, { value: true, label: true }).shape,
  username: z.optional(z.string()),
  deptId: z.nullish(z.string()),
  deptName: z.nullish(z.string()),
  pinyin: readings,
});

const passwordReset = z.object({ password: z.optional(newPassword) });

export const userApi = {
  page: {
    method: 'GET',
    path: '/user/page',
    access: 'sys:user:query',
    query: userQuery,
    result: pageOf(user),
  },
  sync: syncEndpoint('users', 'sys:user:query', user),
  options: { method: 'GET', path: '/user/options', access: 'signed-in', result: z.array(userOption) },
  ...formEndpoints('/user', 'sys:user', userForm),
  setStatus: {
    method: 'PATCH',
    path: '/user/:id/status',
    access: 'sys:user:edit',
    params: idParams,
    query: z.object({ status: flag }),
    result: nothing,
  },
  /** Takes the password from the body or the query. Ends the user's sessions and forces a change. */
  resetPassword: {
    method: 'PUT',
    path: '/user/:id/password/reset',
    access: 'sys:user:reset-password',
    secret: 'request',
    params: idParams,
    query: passwordReset,
    body: passwordReset,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
