import { limits } from '#contract/limits';
import type { Db } from '../../db/schema';
import { sameText } from '../../db/text';
import type { Tx } from '../../db/transaction';
import { rootHolders } from '../access/scope';
import { emailHeldUntil } from '../users/held-email';
import type { Person } from './person';
import { refused } from './refusals';

export const identityOf = (db: Db, issuer: string, userId: string) =>
  db
    .selectFrom('identities')
    .selectAll()
    .where((row) => row.and({ issuer, userId }))
    .executeTakeFirst();

/** The user whom a subject is linked to. They may have been deleted since. */
export async function linkedUserId(db: Db, issuer: string, subject: string) {
  const identity = await db
    .selectFrom('identities')
    .select('userId')
    .where((row) => row.and({ issuer, subject }))
    .executeTakeFirst();
  return identity?.userId;
}

export async function link({ db, now }: Tx, issuer: string, subject: string, userId: string) {
  await db
    .insertInto('identities')
    .values({ issuer, subject, userId, createTime: now })
    .onConflict((conflict) =>
      conflict.columns(['issuer', 'subject']).doUpdateSet({ userId, createTime: now }),
    )
    .execute();
}

/** Alike but for letter case. Both ways, since a few signs, such as the kelvin, have a letter for their lower case. */
export const isSameAddress = (one: string, other: string) =>
  one.toLowerCase() === other.toLowerCase() && one.toUpperCase() === other.toUpperCase();

export const rootNeedsPassword = () =>
  refused(
    'A super administrator signs in with a password, never by single sign-on',
    '超级管理员只能使用密码登录，不能使用单点登录',
  );

/** The id of the account that a person who is not linked has, by their verified address. Nothing if they have none. */
export async function firstMatch({ db, now }: Tx, issuer: string, { email }: Person) {
  // The folded column also finds addresses that differ in their accents, which are other people's.
  const alike = await db
    .selectFrom('users')
    .select(['id', 'email'])
    .select((user) => user('id', 'in', rootHolders).as('isRoot'))
    .where(sameText('emailFold', email))
    .execute();
  const holders = alike.filter((user) => isSameAddress(user.email, email));
  const [match, another] = holders.filter(({ isRoot }) => !isRoot);
  if (!match && holders.length > 0) throw rootNeedsPassword();
  if (!match) return undefined;
  if (another) {
    throw refused(
      `Several accounts have the address ${email}. Ask an administrator to leave it on one`,
      `有多个账号使用邮箱 ${email}，请联系管理员只保留一个`,
    );
  }
  if (await identityOf(db, issuer, match.id)) {
    throw refused(
      `The account with the address ${email} is linked to another identity. Ask an administrator to unlink it`,
      `邮箱为 ${email} 的账号已关联其他身份，请联系管理员解除关联`,
    );
  }
  if (await emailHeldUntil(db, now, match)) {
    const days = limits.emailHoldDays;
    throw refused(
      `The address ${email} was set on its account without the password, and counts only ${days} days after that`,
      `邮箱 ${email} 是在未验证密码的情况下绑定的，绑定 ${days} 天后才可使用`,
    );
  }
  return match.id;
}
