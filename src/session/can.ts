import type { ReactNode } from 'react';
import { holds, type Permission, type Rights } from '#contract/permissions';
import { useMe, useSession } from './session';

export type Wanted = Permission | readonly Permission[];

/** ROOT may do anything; anyone else needs one of the permissions. A courtesy: the server decides. */
export function can(wanted: Wanted, rights: Rights = useSession.getState().me) {
  const list: unknown[] = [wanted].flat();
  if (list.length === 0 || !list.every((perm) => perm && typeof perm === 'string')) {
    throw new TypeError("A permission identifier is needed, such as 'sys:user:add' or a list of them");
  }
  return holds(rights, wanted);
}

/** `can`, for a component that should follow a change of rights. */
export function useCan() {
  const me = useMe();
  return (wanted: Wanted) => can(wanted, me);
}

export function Can({ perm, children }: { perm: Wanted; children: ReactNode }) {
  return useCan()(perm) ? children : null;
}
