import { createHash, randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type ExpressionOrFactory, sql, type SqlBool } from 'kysely';
import type { ApiKey } from '#contract/api-keys';
import { minute } from '../clock';
import type { Db, Tables } from '../db/schema';
import type { Tx } from '../db/transaction';
import { permsOfRole, rightsIn, rightsWithin } from './rights';

/** Tells a key from an access token, and lets a scanner find one that has leaked. */
const prefix = 'outpost_';

export const isApiKey = (token: string | undefined): token is string => token?.startsWith(prefix) ?? false;

export const newApiKey = () => prefix + randomBytes(32).toString('hex');

/** A key is 256 random bits, which nobody can guess from a quick digest. */
export const digestOf = (key: string) => createHash('sha256').update(key).digest('base64url');

/** Stored and synced with the name, so it must read well in both languages. */
const authorSuffix = ' (API)';

/** What stands for a key wherever the name of a person would. */
export const asAuthor = (name: string) => name + authorSuffix;

/** `asAuthor` in SQL, for a query on `apiKeys`. */
export const authorName = sql<string>`api_keys.name || ${authorSuffix}`;

type Which = ExpressionOrFactory<Tables, 'apiKeys', SqlBool>;

/** The keys that have not been revoked. */
export const standingKeys = (db: Db) => db.selectFrom('apiKeys').where('digest', 'is not', null);

/** For each key a row for its own role, and one for each of its maker's. */
const keysWithRoles = (db: Db, which: Which) =>
  standingKeys(db)
    .where(which)
    .innerJoin('users', 'users.id', 'makerId')
    .leftJoin('departments', 'departments.id', 'users.deptId')
    .leftJoin('userRoles', 'userRoles.userId', 'makerId')
    .leftJoin('roles', (role) =>
      role
        .on((row) => row('roles.id', 'in', [row.ref('apiKeys.roleId'), row.ref('userRoles.roleId')]))
        .on('roles.status', '=', 1),
    )
    .select(['apiKeys.id', 'apiKeys.name', 'apiKeys.roleId', 'makerId', 'expiresAt', 'lastUsedAt'])
    .select(['username', 'users.status as makerStatus', 'deptId', 'reachVersion'])
    .select(['roles.id as grantId', 'userRoles.roleId as heldId', 'roles.code', 'dataScope'])
    .select(permsOfRole.as('perms'))
    .execute();

/** These keys, unless revoked, with what they may do at this moment: what both their role and their maker may. */
export async function findKeys(db: Db, now: number, which: Which) {
  const rows = await keysWithRoles(db, which);
  return [...new Map(rows.map((row) => [row.id, row])).values()].map((key) => {
    const grants = rows.filter((row) => row.id === key.id && row.grantId !== null);
    const role = grants.find(({ grantId }) => grantId === key.roleId);
    const ofRole = rightsIn(role ? [role] : []);
    const rights = rightsWithin(ofRole, rightsIn(grants.filter(({ grantId, heldId }) => grantId === heldId)));

    function state(): ApiKey['state'] {
      if (key.expiresAt !== null && key.expiresAt <= now) return 'expired';
      if (key.makerStatus !== 1) return 'maker-disabled';
      if (!role) return 'role-disabled';
      return isDeepStrictEqual(rights, ofRole) ? 'active' : 'limited';
    }
    const { id, name, makerId, username, deptId, reachVersion, lastUsedAt } = key;
    return { id, name, makerId, username, deptId, reachVersion, lastUsedAt, rights, state: state() };
  });
}

export type FoundKey = Awaited<ReturnType<typeof findKeys>>[number];

/** Writes at most once a minute. */
export async function noteKeyUse(db: Db, now: number, { id, lastUsedAt }: FoundKey) {
  if (lastUsedAt !== null && Math.abs(now - lastUsedAt) < minute) return;
  await db.updateTable('apiKeys').set({ lastUsedAt: now }).where('id', '=', id).execute();
}

export async function revokeKeys({ db, publish }: Tx, which: Which) {
  const { numUpdatedRows } = await db
    .updateTable('apiKeys')
    .set({ digest: null })
    .where(which)
    .executeTakeFirst();
  if (numUpdatedRows > 0) publish({ type: 'changed', resource: 'api-keys' });
}

/** The person who answers for what an author wrote: a key's maker, or else the author. */
export async function personBehind(db: Db, authorId: string) {
  const key = await db.selectFrom('apiKeys').select('makerId').where('id', '=', authorId).executeTakeFirst();
  return key?.makerId ?? authorId;
}
