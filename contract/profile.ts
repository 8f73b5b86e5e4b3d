import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { currentPassword, instant, nothing, oneTimeCode, requiredText } from './fields';
import { email, mobile, userForm } from './users';
import { updating } from './writes';

/** All that a user may change about themselves without a code. */
export const profileForm = z.pick(userForm, { nickname: true, gender: true, avatar: true });

const contactType = z.enum(['MOBILE', 'EMAIL']);
export type ContactType = z.output<typeof contactType>;

/** Each way to reach a user: its field, what that takes, and the server setting that delivers to it. */
export const contacts = {
  MOBILE: { field: 'mobile', schema: mobile.check(z.minLength(1)), setting: 'OUTPOST_SMS_WEBHOOK_URL' },
  EMAIL: { field: 'email', schema: email.check(z.minLength(1)), setting: 'OUTPOST_SMTP_URL' },
} as const satisfies Record<ContactType, unknown>;

export const sentCode = oneTimeCode.check(z.minLength(1));

const profile = z.object({
  id: z.string(),
  username: z.string(),
  nickname: z.string(),
  avatar: z.nullish(z.string()),
  gender: z.nullable(z.number()),
  mobile: z.nullish(z.string()),
  email: z.nullish(z.string()),
  deptName: z.nullish(z.string()),
  roleNames: z.nullish(z.string()),
  createTime: instant,
  /** Where the server can deliver a code. Other servers of this API do not say. */
  channels: z.optional(z.array(contactType)),
  /** Set while the email, bound without the password, cannot set one. */
  emailHeldUntil: z.nullish(instant),
  /** Null while it is off. */
  twoFactor: z.nullish(z.object({ recoveryCodesLeft: z.number() })),
});
export type Profile = z.output<typeof profile>;

const access = 'signed-in';

export const profileApi = {
  read: { method: 'GET', path: '/user/profile', access, result: profile },
  update: {
    method: 'PUT',
    path: '/user/profile',
    access,
    body: z.partial(updating(profileForm)),
    result: nothing,
  },
  sendCode: {
    method: 'GET',
    path: '/user/send-verification-code',
    access,
    query: z.object({ contact: requiredText(500), contactType }),
    result: nothing,
  },
  bindMobile: {
    method: 'PUT',
    path: '/user/mobile',
    access,
    secret: 'request',
    body: z.object({ mobile: contacts.MOBILE.schema, code: sentCode }),
    result: nothing,
  },
  bindEmail: {
    method: 'PUT',
    path: '/user/email',
    access,
    secret: 'request',
    /** Without `password`, the address cannot set a password for some days. */
    body: z.object({ email: contacts.EMAIL.schema, code: sentCode, password: z.optional(currentPassword) }),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
