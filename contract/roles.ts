import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { flag, id, idParams, nothing } from './fields';
import { sortField, statusField } from './fields/common';
import type { Field } from './fields/kinds';
import { limits } from './limits';
import { option } from './lists';
import { listEndpoints } from './records/endpoints';
import { describeList } from './records/list';
import { creating } from './writes';

/** Whose records a role's holders see. The lower the number, the wider. */
export const dataScopes = { everything: 1, departmentAndBelow: 2, department: 3, self: 4 } as const;
export type DataScope = (typeof dataScopes)[keyof typeof dataScopes];

/** A role has one name. Those of the first run are translated for as long as nobody renames them. */
export const builtInNames = {
  'Super administrator': ['Super administrator', '超级管理员'],
  Administrator: ['Administrator', '管理员'],
  Staff: ['Staff', '员工'],
} as const;

/** What the server has worked out for a signed-in user, and tells them on `/user/me`. */
interface Editor {
  userId: string;
  strongerRoleIds?: readonly string[] | undefined;
}

/** Whether a user holds a role that gives more than the editor has, and so is not theirs to change. */
export const outranks = (user: { id: string; roleIds: readonly string[] }, editor: Editor) =>
  user.id !== editor.userId &&
  Boolean(editor.strongerRoleIds?.some((roleId) => user.roleIds.includes(roleId)));

export const dataScopeField = {
  id: 'dataScope',
  kind: 'choice',
  label: { en: 'Data scope', zh: '数据权限' },
  help: {
    en: 'Whose records its holders see and may change. A user with several roles has the widest scope for all their permissions.',
    zh: '持有者可查看和修改哪些人的记录。拥有多个角色的用户，其全部权限均按最宽的数据权限生效。',
  },
  required: true,
  default: dataScopes.self,
  options: [
    { value: dataScopes.everything, label: { en: 'Everything', zh: '全部数据' } },
    {
      value: dataScopes.departmentAndBelow,
      label: { en: 'Own department and below', zh: '本部门及下级' },
    },
    { value: dataScopes.department, label: { en: 'Own department', zh: '本部门' } },
    { value: dataScopes.self, label: { en: 'Own records', zh: '本人数据' } },
  ],
} as const satisfies Field;

export const roleList = describeList({
  resource: 'roles',
  access: 'sys:role:query',
  name: { en: 'Roles', zh: '角色' },
  noun: { en: 'role', zh: '角色' },
  titleField: 'name',
  order: { field: 'sort', direction: 'ASC' },
  fields: [
    {
      id: 'name',
      kind: 'text',
      label: { en: 'Name', zh: '名称' },
      required: true,
      maxLength: 64,
      format: 'noCommas',
      names: 'thing',
      unique: true,
      whenTaken: { en: 'Another role has this name', zh: '该角色名称已被使用' },
      translations: builtInNames,
    },
    {
      id: 'code',
      kind: 'text',
      label: { en: 'Code', zh: '编码' },
      help: { en: 'Short and unique, such as DISPATCHER.', zh: '简短且唯一，如 DISPATCHER。' },
      required: true,
      maxLength: 32,
      format: 'code',
      unique: true,
      whenTaken: { en: 'Another role has this code', zh: '该角色编码已被使用' },
    },
    dataScopeField,
    {
      id: 'requiresTwoFactor',
      kind: 'boolean',
      label: { en: 'Require two-factor sign-in', zh: '必须开启两步验证' },
      help: {
        en: 'Its holders can do nothing else until they have set it up.',
        zh: '持有者须先完成设置，才能进行其他操作。',
      },
      sortable: false,
      feature: 'required-two-factor',
    },
    sortField,
    statusField,
  ],
});

export const roleForm = roleList.form;
export type RoleForm = z.output<typeof roleForm>;
export type Role = z.output<typeof roleList.row>;

const menuIds = z.array(id).check(z.maxLength(limits.menusInGrant));

/** With `copyOf`, a role's id, a new role starts with the menus that this one holds when the call arrives. */
export const newRoleForm = z.extend(roleForm, { copyOf: z.optional(z.union([z.literal(''), id])) });
export type NewRoleForm = z.output<typeof newRoleForm>;

const listCalls = listEndpoints(roleList, '/roles', 'sys:role');

export const roleApi = {
  // A role cannot be deleted while anyone holds it.
  ...listCalls,
  /** A copy also needs `sys:role:assign`, and every permission that it gives. Unless told, it requires what its original does. */
  create: {
    ...listCalls.create,
    body: z.extend(creating(newRoleForm), { requiresTwoFactor: z.optional(z.boolean()) }),
  },
  /** The enabled roles that the caller may grant. */
  options: {
    method: 'GET',
    path: '/roles/options',
    access: 'signed-in',
    result: z.array(
      z.extend(option, {
        /** It has a permission that the caller lacks, so they may not add it to their own account. */
        othersOnly: z.optional(z.boolean()),
      }),
    ),
  },
  /** How many of the users in the caller's scope hold each role. Apart from the rows, so that a change to a user is not one to a role. */
  holders: {
    method: 'GET',
    path: '/roles/holders',
    access: 'sys:role:query',
    feature: 'role-details',
    result: z.array(
      z.object({
        id: z.string(),
        count: z.number(),
        /** It has a holder whom the caller may not change, so the caller may not change it either. */
        outOfReach: z.optional(z.boolean()),
      }),
    ),
  },
  setStatus: {
    method: 'PUT',
    path: '/roles/:id/status',
    access: 'sys:role:edit',
    params: idParams,
    query: z.object({ status: flag }),
    result: nothing,
  },
  menuIds: {
    method: 'GET',
    path: '/roles/:id/menuIds',
    access: 'sys:role:assign',
    params: idParams,
    result: z.array(z.string()),
  },
  /**
   * A bare list replaces what the role holds. With `base`, the list as its editor first saw it, only the
   * difference is applied, so a colleague's grants stay. A row brings the directories above it, and a
   * page's own action brings that page. No other page comes unasked.
   */
  grant: {
    method: 'PUT',
    path: '/roles/:id/menus',
    access: 'sys:role:assign',
    params: idParams,
    body: z.union([menuIds, z.object({ menuIds, base: z.optional(menuIds) })]),
    bodyFeature: 'role-details',
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
