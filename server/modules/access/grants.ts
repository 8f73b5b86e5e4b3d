import { sql, type SqlBool } from 'kysely';
import { isOwnResource } from '#contract/own-module';
import { actionsBySubject, holds, type Permission, rootRole } from '#contract/permissions';
import { isTypePermission } from '#contract/records/names';
import { recordKinds } from '#contract/records/registry';
import { batches } from '../../db/batches';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import type { Reader } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { forbidden } from '../../refusal';
import { holdersOf } from './holders';
import { rootHolders, usersInScope } from './scope';

const chatPerm: Permission = 'sys:chat:join';

const builtInPerms = new Set(
  Object.entries(actionsBySubject).flatMap(([subject, actions]) =>
    actions.map((action) => `sys:${subject}:${action}`),
  ),
);

/**
 * Whether a permission gives power over anything here. Joining the chat does not, nor does one made up on the
 * Menus page, which no call asks for. So a manager who lacks those can still manage the staff who have them.
 */
const givesPower = (perm: string) =>
  builtInPerms.has(perm)
    ? perm !== chatPerm
    : isTypePermission(perm) ||
      (perm.startsWith('app:') && recordKinds.all().some(({ resource }) => isOwnResource(resource)));

/**
 * Every role, with `withinRights` if the actor holds each power that it gives and as wide a scope, and
 * `othersOnly` if taking it would gain them any permission but the chat, even a made-up one.
 */
export async function rolesAsSeenBy(db: Db, actor: Actor) {
  const roles = await db
    .selectFrom('roles')
    .select(['id', 'name', 'code', 'dataScope', 'status'])
    .orderBy('sort')
    .orderBy('id')
    .execute();
  if (actor.isRoot) return roles.map((role) => ({ ...role, withinRights: true, othersOnly: false }));

  const unsure = await db
    .selectFrom('roleMenus')
    .innerJoin('menus', 'menus.id', 'roleMenus.menuId')
    .innerJoin('roles', 'roles.id', 'roleMenus.roleId')
    .select(['roleId', 'perm', 'dataScope'])
    .where('perm', 'not in', ['', ...actor.perms.filter((perm) => !(perm in actor.narrowerScopes))])
    .execute();
  // To hold a permission over fewer records than a role gives it over is to lack it.
  const lacking = unsure.filter(
    ({ perm, dataScope }) => dataScope < (actor.narrowerScopes[perm] ?? Infinity),
  );
  const beyond = new Set(lacking.filter(({ perm }) => givesPower(perm)).map(({ roleId }) => roleId));
  return roles.map((role) => ({
    ...role,
    withinRights: role.code !== rootRole && role.dataScope >= actor.dataScope && !beyond.has(role.id),
    othersOnly: lacking.some(({ roleId, perm }) => roleId === role.id && perm !== chatPerm),
  }));
}

/** The ids of the roles that give more than the actor has. Disabled ones count: they can be enabled again. */
export async function strongerRoleIds(db: Db, actor: Actor) {
  if (actor.isRoot) return [];
  return (await rolesAsSeenBy(db, actor)).filter((role) => !role.withinRights).map((role) => role.id);
}

/** Which of these users hold a role that gives more than the actor has. */
export async function strongerAmong({ db, actor }: Reader, userIds: string[]) {
  const beyond = await strongerRoleIds(db, actor);
  if (beyond.length === 0 || userIds.length === 0) return [];
  const held = await holdersOf(db, beyond)
    .where('userId', 'in', userIds)
    .where('userId', '!=', actor.id)
    .execute();
  return held.map(({ userId }) => userId);
}

/** The ids of the roles with a holder whom the actor could not edit. Holders of ROOT gain and lose nothing by a role. */
export async function rolesOutOfReach(db: Db, actor: Actor) {
  if (actor.isRoot) return [];
  const stronger = await strongerRoleIds(db, actor);
  const roles = await db
    .selectFrom('userRoles')
    .innerJoin('users', 'users.id', 'userRoles.userId')
    .select('roleId')
    .distinct()
    .where('users.id', 'not in', rootHolders)
    .where('users.id', '!=', actor.id)
    .where((user) =>
      user.or([
        user.not(sql<SqlBool>`coalesce(${usersInScope(actor)}, false)`),
        user('users.id', 'in', holdersOf(db, stronger)),
      ]),
    )
    .execute();
  return roles.map(({ roleId }) => roleId);
}

/** Changing a role changes its holders. So the role must be within the actor's rights, and each holder too. */
export async function refuseRolesBeyond({ db, actor }: Reader, roleIds: readonly string[]) {
  if (actor.isRoot) return;
  const roles = (await rolesAsSeenBy(db, actor)).filter((role) => roleIds.includes(role.id));
  const outOfReach = await rolesOutOfReach(db, actor);
  for (const { id, name, withinRights } of roles) {
    if (!withinRights) {
      throw forbidden({
        en: `The role ${name} has rights that you do not`,
        zh: `角色“${name}”拥有你不具备的权限`,
      });
    }
    if (outOfReach.includes(id)) {
      throw forbidden({
        en: `The role ${name} is held by someone outside your data scope, or with more rights than you`,
        zh: `角色“${name}”的持有者中有人超出你的数据权限，或权限高于你`,
      });
    }
  }
}

/** After a change to a role: refuses it if the role now reaches records that the actor's own permissions do not. */
export async function refuseWiderRole(call: Reader, roleId: string) {
  if (Object.keys(call.actor.narrowerScopes).length > 0) await refuseRolesBeyond(call, [roleId]);
}

export function refusePermsBeyond(actor: Actor, menus: readonly { perm: string }[], field?: string) {
  const lacking = menus.find(({ perm }) => perm && !holds(actor, perm as Permission));
  if (!lacking) return;
  throw forbidden(
    { en: `You do not hold the permission ${lacking.perm}`, zh: `你不具备权限 ${lacking.perm}` },
    field,
  );
}

/** The menus that the actor's enabled roles hold, in order of id. */
export async function menuIdsHeldBy(db: Db, actor: Actor) {
  const held = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .innerJoin('roleMenus', 'roleMenus.roleId', 'roles.id')
    .select('menuId')
    .distinct()
    .where('userId', '=', actor.id)
    .where('status', '=', 1)
    .execute();
  return held.map(({ menuId }) => menuId).toSorted();
}

/** A subquery: the ids of the roles that give any of these permissions. */
const rolesGiving = (db: Db, perms: readonly Permission[]) =>
  db
    .selectFrom('roleMenus')
    .innerJoin('menus', 'menus.id', 'roleMenus.menuId')
    .select('roleId')
    .where('perm', 'in', perms);

/** Which of these users hold a permission now. */
export async function holdersAmong(db: Db, perm: Permission, userIds: readonly string[]) {
  const holders: string[] = [];
  for (const batch of batches(userIds)) {
    const rows = await db
      .selectFrom('userRoles')
      .innerJoin('roles', 'roles.id', 'userRoles.roleId')
      .select('userId')
      .distinct()
      .where('userId', 'in', batch)
      .where('status', '=', 1)
      .where((role) => role('code', '=', rootRole).or('roleId', 'in', rolesGiving(db, [perm])))
      .execute();
    holders.push(...rows.map(({ userId }) => userId));
  }
  return holders;
}

/** Whoever holds one of these is told which roles are stronger than they are. */
export const listingPerms: Permission[] = ['sys:user:query', 'sys:role:query'];

const signedIn = (db: Db) => db.selectFrom('sessions').select('userId').distinct();

async function announceTo({ publish }: Tx, users: ReturnType<typeof signedIn>) {
  for (const { userId } of await users.execute()) publish({ type: 'rights', userId });
}

/** Has the open consoles of a role's holders, or with no role of everyone, load their account and menus again. */
export async function announceRights(tx: Tx, roleId?: string) {
  const { db } = tx;
  const everyone = signedIn(db);
  await announceTo(tx, roleId ? everyone.where('userId', 'in', holdersOf(db, [roleId])) : everyone);
}

/** After a change to what a role gives: tells those whom it may now outrank, or no longer. */
export async function announceRanks(tx: Tx) {
  const { db } = tx;
  const listing = rolesGiving(db, listingPerms);
  await announceTo(tx, signedIn(db).where('userId', 'in', holdersOf(db, listing)));
  // Which roles a user may give depends on what they hold, which is not in their rows.
  tx.publish({ type: 'changed', resource: 'roles' });
}
