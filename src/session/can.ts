import type { ReactNode } from 'react';
import type { Endpoint } from '#contract/endpoint';
import { holds, type Permission, type Rights } from '#contract/permissions';
import { isOffered } from '@/api/features';
import { useMe, useSession } from './session';

export type Wanted = Permission | readonly Permission[] | Endpoint;

const isEndpoint = (wanted: Wanted): wanted is Endpoint => wanted instanceof Object && 'access' in wanted;

/**
 * ROOT may do anything; anyone else needs one of the permissions. An endpoint also needs a server that has it.
 * A courtesy: the server decides.
 *
 * @example can('sys:user:add'); can(logApi.export)
 */
export function can(wanted: Wanted, rights: Rights = useSession.getState().me): boolean {
  if (isEndpoint(wanted)) {
    const { access } = wanted;
    const needsNone = access === 'public' || access === 'account' || access === 'signed-in';
    return isOffered(wanted) && (needsNone || can(access, rights));
  }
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
