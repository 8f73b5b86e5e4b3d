import { rootRole } from '#contract/permissions';
import type { Db } from '../db/schema';

/** The ways in that the server was started with. */
export interface SignInPolicy {
  /** The OpenID Connect provider, if there is one. `label` is its name on the sign-in page. */
  provider?: { issuer: string; label: string };
  isPasswordForRootOnly?: boolean;
}

/** Whether a holder of ROOT has this id. */
export async function holdsRoot(db: Db, userId: string) {
  const held = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select('userId')
    .where('userId', '=', userId)
    .where('code', '=', rootRole)
    .executeTakeFirst();
  return Boolean(held);
}

/** A name that is nobody's takes the same query, and so as long. */
export const mayUsePassword = async (db: Db, policy: SignInPolicy, userId = '') =>
  !policy.isPasswordForRootOnly || holdsRoot(db, userId);
