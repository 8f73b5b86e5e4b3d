import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { currentPassword, newPassword, nothing } from './fields';
import { problem } from './problem';

const me = z.object({
  userId: z.string(),
  username: z.string(),
  nickname: z.string(),
  avatar: z.nullish(z.string()),
  roles: z.array(z.string()),
  perms: z.nullable(z.array(z.string())),
  features: z.optional(z.array(z.string())),
  /** Changes whenever what this user may see does. */
  rightsVersion: z.optional(z.string()),
  deptId: z.nullish(z.string()),
  /** The `scope` of each list that they may sync. When rights change, a device keeps the lists whose scope is here. */
  scopes: z.optional(z.array(z.string())),
  dataScope: z.optional(z.number()),
  /** For each `record:` permission that only roles with a narrower scope than `dataScope` give, that scope. */
  narrowerScopes: z.optional(z.record(z.string(), z.number())),
  /** By key, the latest version of each record type on which this user holds a permission. */
  recordTypes: z.optional(z.record(z.string(), z.number())),
  /** The roles that give more than this user has. Sent to those who list users or roles. */
  strongerRoleIds: z.optional(z.array(z.string())),
  passwordMinLength: z.optional(z.number()),
  mustChangePassword: z.optional(z.boolean()),
  /** Set if one of their roles requires two-factor sign-in. While it is `missing`, they can only set it up. */
  requiredTwoFactor: z.optional(z.enum(['on', 'missing'])),
  /** For a user who is linked to the single sign-on provider. `hasPassword` is whether they can also sign in with one. */
  singleSignOn: z.optional(z.object({ label: z.string(), hasPassword: z.boolean() })),
});
export type Me = z.output<typeof me>;

export const accountApi = {
  me: { method: 'GET', path: '/user/me', access: 'account', result: me },
  changePassword: {
    method: 'PUT',
    path: '/user/password',
    access: 'account',
    secret: 'request',
    body: z
      .object({
        oldPassword: currentPassword,
        newPassword,
        confirmPassword: z.optional(z.string()),
      })
      .check(
        z.refine((form) => (form.confirmPassword ?? form.newPassword) === form.newPassword, {
          ...problem('mismatch'),
          path: ['confirmPassword'],
        }),
      ),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
