import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { currentPassword, newPassword, nothing } from './fields';
import { problem } from './problems';

/** What Outpost's server adds to the common API. It lists them on `/user/me`; other servers list none. */
export type Feature =
  /** List rows carry every field of their form. */
  | 'full-rows'
  /** Lists sort by any column. */
  | 'sorting'
  /** Roles, dictionaries and their items filter by status, as users do. */
  | 'status-filter'
  /** Menus, dictionaries and their items have an English text. */
  | 'english-text'
  /** A password reset takes the password in the body. */
  | 'password-in-body'
  /** `/sync` and `/topic/changes`. */
  | 'sync'
  /** Client-made ids, receipts and the field merge, which make a write safe to queue and repeat. */
  | 'queued-writes'
  /** Log entries have an outcome, a record and its changed fields, and filter by them. */
  | 'audit-log'
  /** `/topic/log`. */
  | 'live-log'
  /** `/roles/holders`, `/menus/holders`, pages that carry a permission, and a grant that takes `base`. */
  | 'role-details'
  /** Notices come with their text, are marked read apart from reading, and list their readers. */
  | 'notice-details'
  /** `/chat` and `/topic/chat`. */
  | 'chat'
  /** An import has a dry run, progress and a file of bad rows; exports come as CSV too, and for the log. */
  | 'spreadsheets'
  /** `/user/sessions` and `/sessions`. */
  | 'sessions'
  /** `/user/totp`. */
  | 'two-factor'
  /** An email address can set its user's password, so the user form guards it. */
  | 'password-recovery';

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
  dataScope: z.optional(z.number()),
  /** The roles that give more than this user has. Sent to those who list users or roles. */
  strongerRoleIds: z.optional(z.array(z.string())),
  passwordMinLength: z.optional(z.number()),
  mustChangePassword: z.optional(z.boolean()),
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
