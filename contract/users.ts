import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { flag, idParams, instant, newPassword, nothing } from './fields';
import { createTimeField, statusField } from './fields/common';
import { emailAddress } from './fields/email';
import type { Field } from './fields/kinds';
import { phoneNumber } from './fields/phone';
import { option } from './lists';
import { listEndpoints } from './records/endpoints';
import { describeList } from './records/list';
import { readings } from './text/pinyin';

/** A user's contacts by themselves, for a call that takes nothing else. */
export const mobile = phoneNumber;
export const email = emailAddress;

/**
 * A temporary password is one that somebody else set. Its user must replace it at their next sign-in.
 * `provider` is for those who have none and need none, as they have come in by single sign-on.
 */
export const passwordStateField = {
  id: 'passwordState',
  kind: 'choice',
  label: { en: 'Password', zh: '密码' },
  required: true,
  options: [
    { value: 'none', label: { en: 'No password yet', zh: '尚无密码' }, tone: 'warning' },
    { value: 'temporary', label: { en: 'Temporary password', zh: '临时密码' }, tone: 'info' },
    { value: 'own', label: { en: 'Own password', zh: '已自设密码' } },
    { value: 'provider', label: { en: 'Single sign-on', zh: '单点登录' } },
  ],
  filtered: true,
  sortable: false,
  listed: 'on request',
  feature: 'sign-in-details',
} as const satisfies Field;

export const passwordState = z.enum(passwordStateField.options.map(({ value }) => value));
export type PasswordState = z.output<typeof passwordState>;

export const userList = describeList({
  resource: 'users',
  access: 'sys:user:query',
  name: { en: 'Users', zh: '用户' },
  noun: { en: 'user', zh: '用户' },
  titleField: 'nickname',
  order: { field: 'updateTime', direction: 'DESC' },
  // Departments of one name sort apart.
  thenBy: { deptName: 'deptId' },
  fields: [
    {
      id: 'username',
      kind: 'text',
      label: { en: 'Username', zh: '用户名' },
      help: { en: 'For signing in. It cannot be changed later.', zh: '用于登录，创建后不可修改。' },
      required: true,
      maxLength: 64,
      format: 'username',
      names: 'person',
      unique: true,
      whenTaken: { en: 'This username is taken', zh: '该用户名已被使用' },
      listed: false,
    },
    {
      id: 'nickname',
      kind: 'text',
      label: { en: 'Name', zh: '姓名' },
      required: true,
      maxLength: 64,
      names: 'person',
    },
    {
      id: 'gender',
      kind: 'choice',
      label: { en: 'Gender', zh: '性别' },
      dictionary: 'gender',
      highestValue: 999,
    },
    { id: 'mobile', kind: 'phone', label: { en: 'Mobile', zh: '手机号' } },
    { id: 'email', kind: 'email', label: { en: 'Email', zh: '邮箱' }, searched: false, listed: 'on request' },
    {
      id: 'avatar',
      kind: 'text',
      label: { en: 'Avatar', zh: '头像' },
      maxLength: 255,
      searched: false,
      sortable: false,
      listed: false,
    },
    {
      id: 'employeeNumber',
      kind: 'text',
      label: { en: 'Employee number', zh: '工号' },
      maxLength: 32,
      format: 'identifier',
      listed: 'on request',
      feature: 'job-details',
    },
    {
      id: 'jobTitle',
      kind: 'text',
      label: { en: 'Job title', zh: '职位' },
      maxLength: 64,
      names: 'thing',
      listed: 'on request',
      feature: 'job-details',
    },
    statusField,
    { id: 'deptId', kind: 'department', label: { en: 'Department', zh: '部门' }, filtered: true },
    {
      id: 'roleIds',
      kind: 'link',
      to: 'roles',
      label: { en: 'Roles', zh: '角色' },
      required: true,
      multiple: true,
      // Two edits that are each within their author's rights could add up to more than either meant.
      mergedWhole: true,
      filtered: true,
    },
  ],
  derived: [
    {
      id: 'deptName',
      kind: 'text',
      label: { en: 'Department', zh: '部门' },
      names: 'thing',
      searched: false,
    },
    { id: 'roleNames', kind: 'text', label: { en: 'Roles', zh: '角色' }, names: 'thing', searched: false },
    passwordStateField,
    {
      id: 'hasSignedIn',
      kind: 'boolean',
      label: { en: 'Has signed in', zh: '登录过' },
      filtered: true,
      sortable: false,
      listed: false,
      feature: 'sign-in-details',
    },
    {
      id: 'lastSignInTime',
      kind: 'dateTime',
      label: { en: 'Last sign-in', zh: '最近登录' },
      feature: 'sign-in-details',
    },
    { ...createTimeField, filtered: true },
  ],
});

export const userForm = userList.form;
export type UserForm = z.output<typeof userForm>;

const user = z.extend(userList.row, {
  deptName: z.nullable(z.string()),
  /** Joined by commas, in the order of `roleIds`. */
  roleNames: z.string(),
  twoFactor: z.optional(flag),
  passwordState: z.optional(passwordState),
  hasSignedIn: z.optional(z.boolean()),
  /** Also null for someone who last signed in so long before this was recorded that the log had forgotten it. */
  lastSignInTime: z.nullish(instant),
});
export type User = z.output<typeof user>;

const userQuery = userList.query;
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
  ...listEndpoints({ ...userList, row: user }, '/user', 'sys:user'),
  options: { method: 'GET', path: '/user/options', access: 'signed-in', result: z.array(userOption) },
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
    body: z.extend(passwordReset, {
      /** The user's `passwordState` as the caller saw it. If it is another by now, the password is left alone. */
      replaces: z.optional(passwordState),
    }),
    bodyFeature: 'password-in-body',
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
