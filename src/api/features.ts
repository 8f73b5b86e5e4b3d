import type { Feature, Me } from '#contract/account';
import type { Permission } from '#contract/permissions';

let offered: readonly string[] = [];

/** Takes the list from `/user/me`. Another vendor's server sends none. */
export function setFeatures(features: readonly string[] = []) {
  offered = features;
}

/** The one place that knows how Outpost's server differs from others that speak the same API. */
export const serverHas = (feature: Feature) => offered.includes(feature);

/** What other servers grant under another name, or along with something else. */
const implied: Record<string, Permission> = {
  'sys:role:edit': 'sys:role:assign',
  'sys:user:password:reset': 'sys:user:reset-password',
  'sys:dict-data:query': 'sys:dict-item:query',
  'sys:dict-data:add': 'sys:dict-item:add',
  'sys:dict-data:edit': 'sys:dict-item:edit',
  'sys:dict-data:delete': 'sys:dict-item:delete',
};

export const inOurTerms = (me: Me): Me =>
  me.features
    ? me
    : { ...me, perms: me.perms?.flatMap((perm) => [perm, implied[perm] ?? []].flat()) ?? null };
