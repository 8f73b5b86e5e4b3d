import { create } from 'zustand';
import type { Me } from '#contract/account';
import type { RouteRecord } from '#contract/menus';
import type { VersionedType } from '#contract/records/definition';

export interface Account {
  me: Me;
  routes: RouteRecord[];
  /** The record types on which the user holds a permission. */
  types: readonly VersionedType[];
}

const nobody: Me = { userId: '', username: '', nickname: '', roles: [], perms: null };

export const signedOut = { me: nobody, routes: [], types: [], routesGenerated: false };

/** Who is signed in and which pages they have. Between a sign-out and the next render, that is nobody. */
export const useSession = create<Account & { routesGenerated: boolean }>(() => signedOut);

/** Whether the server refuses nearly everything until this user has chosen a password or set up two-factor sign-in. */
export const mustSetUp = (me: Me) => Boolean(me.mustChangePassword) || me.requiredTwoFactor === 'missing';

export const useMe = () => useSession((session) => session.me);
