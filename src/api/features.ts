import type { Me } from '#contract/account';
import type { Feature } from '#contract/features';
import type { Permission } from '#contract/permissions';

/** What the server of release 2.0.0 has without listing it, under the feature that it does list. */
const unlisted = new Map<string, Feature[]>([
  ['password-in-body', ['first-password']],
  ['audit-log', ['visit-figures', 'clean-up']],
  ['notice-details', ['uploaded-images']],
]);

let offered: readonly string[] = [];

/** Takes the list from `/user/me`. Another vendor's server sends none. */
export function setFeatures(features: readonly string[] = []) {
  offered = features.flatMap((feature) => [feature, ...(unlisted.get(feature) ?? [])]);
}

/**
 * Whether the server has one of the things that Outpost's adds to the common API. For code that chooses between two ways
 * of calling. A page does not ask: its endpoints, columns and view name their `feature`.
 */
export const serverHas = (feature: Feature) => offered.includes(feature);

/** Whether the server has what an endpoint, a column, a view or a collection needs. */
export const isOffered = ({ feature }: { feature?: Feature | undefined }) => !feature || serverHas(feature);

/** Whether the server takes an endpoint's body as it is declared. */
export const takesBody = ({ bodyFeature }: { bodyFeature: Feature }) => serverHas(bodyFeature);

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
