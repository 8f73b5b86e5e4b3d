import type { Me } from '#contract/account';
import type { Rights } from '#contract/permissions';
import type { IsListKept } from '@/offline/stored-reads';
import { can } from '@/session/can';
import { optionListsFor } from '../options/option-lists';
import type { Source } from '../source';

/** The collections that a user may read; by default, the one who is signed in. */
export const readableOf = (sources: readonly Source[], rights?: Rights) =>
  sources.filter(({ perm }) => !perm || can(perm, rights));

/** The lists of which a device keeps a snapshot for that user. */
export function listsOf(sources: readonly Source[], rights?: Rights): string[] {
  const readable = readableOf(sources, rights);
  const addable = sources.filter(({ addPerm }) => addPerm && can(addPerm, rights));
  return [
    ...readable.flatMap(({ resource, keepExcerpt, single }) => (keepExcerpt || single ? [] : resource)),
    ...optionListsFor([...readable, ...addable], rights),
  ];
}

/**
 * Which snapshots outlast a change of rights: those that the user may still list, and that were read under a scope
 * which they still have. A copy from release 2.0.0 names no scope until its first sync. It stays, since an upgrade may
 * itself change rights, and the server refuses its cursor if the scope is another.
 */
export function listsKeptFor(sources: readonly Source[], me: Me): IsListKept {
  const lists = listsOf(sources, me);
  const { scopes } = me;
  return (resource, { scope }) =>
    lists.includes(resource) && scopes !== undefined && (scope === undefined || scopes.includes(scope));
}
