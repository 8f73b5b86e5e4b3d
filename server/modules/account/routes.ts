import { createHash } from 'node:crypto';
import { accountApi } from '#contract/account';
import type { Feature } from '#contract/features';
import { holds } from '#contract/permissions';
import type { Db } from '../../db/schema';
import { preparedWrite, read } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { confirmPassword } from '../../identity/confirm-password';
import { type Passwords, refuseWeakPassword } from '../../identity/passwords';
import { endOtherSessions } from '../../identity/sessions';
import type { SignInPolicy } from '../../identity/sign-in-policy';
import { typesOf } from '../../record-types/types';
import { invalidField } from '../../refusal';
import { setting } from '../../settings';
import { listingPerms, menuIdsHeldBy, strongerRoleIds } from '../access/grants';
import { actingWith, scopeKey } from '../access/scope';
import { scopeName } from '../sync/cursor';
import { setPassword } from '../users/store';

const features: Feature[] = [
  'full-rows',
  'sorting',
  'status-filter',
  'english-text',
  'password-in-body',
  'first-password',
  'sync',
  'queued-writes',
  'audit-log',
  'visit-figures',
  'clean-up',
  'clock-check',
  'live-log',
  'role-details',
  'notice-details',
  'uploaded-images',
  'chat',
  'spreadsheets',
  'list-files',
  'sessions',
  'two-factor',
  'password-recovery',
  'job-details',
  'sign-in-details',
  'role-copies',
  'record-types',
  'bin',
  'devices',
  'urgent-notices',
  'export-log',
  'push',
  'required-two-factor',
  'api-keys',
  'brand',
];

const featuresUnder = ({ provider, isPasswordForRootOnly }: SignInPolicy): Feature[] => [
  ...features,
  ...(provider ? (['single-sign-on'] as const) : []),
  ...(isPasswordForRootOnly ? (['passwords-off'] as const) : []),
];

const permsOf = (actor: Actor) => [...new Set(actor.perms)].toSorted();

/** Each permission that has a scope of its own, with that scope's key. */
const narrowerKeys = (actor: Actor) =>
  Object.keys(actor.narrowerScopes)
    .toSorted()
    .map((perm) => [perm, scopeKey(actingWith(actor, perm))] as const);

const rightsVersionOf = (actor: Actor, menuIds: string[]) =>
  createHash('sha256')
    .update(JSON.stringify([actor.roles, permsOf(actor), menuIds, scopeKey(actor), ...narrowerKeys(actor)]))
    .digest('base64url')
    .slice(0, 16);

/**
 * The scope keys under which lists are synced: none, each data scope, whether ROOT is seen, and the user's own. A
 * list with any other key is downloaded again at each change of rights.
 */
const scopesOf = (actor: Actor) =>
  [
    ...new Set([
      '',
      scopeKey(actor),
      String(actor.isRoot),
      actor.id,
      ...narrowerKeys(actor).map(([, key]) => key),
    ]),
  ].map(scopeName);

async function singleSignOnOf(db: Db, { provider, isPasswordForRootOnly }: SignInPolicy, actor: Actor) {
  if (!provider || actor.isRoot) return undefined;
  const linked = await db
    .selectFrom('identities')
    .innerJoin('users', 'users.id', 'identities.userId')
    .select('passwordState')
    .where((row) => row.and({ userId: actor.id, issuer: provider.issuer }))
    .executeTakeFirst();
  return (
    linked && {
      label: provider.label,
      hasPassword: ['own', 'temporary'].includes(linked.passwordState) && !isPasswordForRootOnly,
    }
  );
}

export const accountRoutes = (passwords: Passwords, policy: SignInPolicy) => [
  read(accountApi.me, async ({ db, actor }) => ({
    userId: actor.id,
    username: actor.username,
    nickname: actor.nickname,
    avatar: actor.avatar,
    roles: actor.roles,
    perms: permsOf(actor),
    deptId: actor.deptId,
    dataScope: actor.dataScope,
    narrowerScopes: actor.narrowerScopes,
    recordTypes: Object.fromEntries((await typesOf(db, actor)).map(({ key, version }) => [key, version])),
    strongerRoleIds: holds(actor, listingPerms) ? await strongerRoleIds(db, actor) : undefined,
    features: featuresUnder(policy),
    rightsVersion: rightsVersionOf(actor, await menuIdsHeldBy(db, actor)),
    scopes: scopesOf(actor),
    passwordMinLength: await setting(db, 'auth.password-min-length'),
    mustChangePassword: actor.mustChangePassword,
    requiredTwoFactor: actor.requiredTwoFactor,
    singleSignOn: await singleSignOnOf(db, policy, actor),
  })),

  preparedWrite(accountApi.changePassword, async (call) => {
    const { db, actor, body } = call;
    await confirmPassword(call, passwords, body.oldPassword, 'oldPassword');
    if (body.newPassword === body.oldPassword) {
      throw invalidField('newPassword', {
        en: 'Choose a password other than your current one',
        zh: '新密码不能与当前密码相同',
      });
    }
    await refuseWeakPassword(db, 'newPassword', body.newPassword);
    const hash = await passwords.hash(body.newPassword);

    return async (tx) => {
      await setPassword(tx, actor.id, hash, { mustChange: false });
      await endOtherSessions(tx, actor);
      tx.audit({ recordId: actor.id });
      return null;
    };
  }),
];
