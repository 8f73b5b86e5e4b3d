import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { code, flag, id, idParams, instant, nothing, oneOf, requiredText, sortOrder, status } from './fields';
import { limits } from './limits';
import { listQuery, option, pageOf } from './lists';
import { problem } from './problems';
import { syncEndpoint } from './sync';
import { readings } from './text/pinyin';
import { formEndpoints } from './writes';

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

export const roleForm = z.object({
  /** A user's row lists role names with commas between. */
  name: requiredText(64).check(z.regex(/^[^,，]*$/, problem('noCommas'))),
  code: code(32),
  dataScope: z._default(oneOf(Object.values(dataScopes)), dataScopes.self),
  sort: sortOrder,
  status,
});
export type RoleForm = z.output<typeof roleForm>;

const role = z.extend(roleForm, {
  id: z.string(),
  pinyin: readings,
  createTime: instant,
  updateTime: instant,
});
export type Role = z.output<typeof role>;

/** Unsorted, roles go by `sort`. `keywords` searches name and code. */
const roleQuery = z.object({
  ...listQuery(['name', 'code', 'dataScope', 'sort', 'status', 'createTime', 'updateTime']),
  status: z.optional(flag),
});
export type RoleQuery = z.output<typeof roleQuery>;

const menuIds = z.array(id).check(z.maxLength(limits.menusInGrant));

export const roleApi = {
  page: {
    method: 'GET',
    path: '/roles/page',
    access: 'sys:role:query',
    query: roleQuery,
    result: pageOf(role),
  },
  sync: syncEndpoint('roles', 'sys:role:query', role),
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
  // A role cannot be deleted while anyone holds it.
  ...formEndpoints('/roles', 'sys:role', roleForm),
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
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
