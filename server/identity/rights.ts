import { sql } from 'kysely';
import { holds, type Permission, rootRole } from '#contract/permissions';
import { isTypePermission } from '#contract/records/names';
import { type DataScope, dataScopes } from '#contract/roles';

/** What some roles come to. Of two data scopes, the greater number is the narrower. */
export interface Rights {
  isRoot: boolean;
  roles: string[];
  /** In no order, and once for each role that gives it. */
  perms: string[];
  /** The widest of their roles'. */
  dataScope: DataScope;
  /** For each `record:` permission that only narrower roles give, the widest scope among those. */
  narrowerScopes: Record<string, DataScope>;
}

/** An enabled role, or nulls where a join found none. */
interface Grant {
  code: string | null;
  dataScope: number | null;
  /** As `permsOfRole` gives them. */
  perms: string | null;
}

/** For a query on `roles`: the role's permissions, a line for each. */
export const permsOfRole = sql<string | null>`(
  select string_agg(perm, ${'\n'}) from role_menus join menus on menus.id = menu_id
  where role_id = roles.id and perm <> ''
)`;

function narrowerScopesIn(roles: readonly Grant[], widest: DataScope) {
  const scopes = new Map<string, DataScope>();
  for (const scope of Object.values(dataScopes).toReversed()) {
    const perms = roles.flatMap((role) => (role.dataScope === scope && role.perms?.split('\n')) || []);
    for (const perm of perms.filter(isTypePermission)) scopes.set(perm, scope);
  }
  return Object.fromEntries([...scopes].filter(([, scope]) => scope !== widest));
}

export function rightsIn(grants: readonly Grant[]): Rights {
  const roles = grants.flatMap((grant) => grant.code ?? []).toSorted();
  const isRoot = roles.includes(rootRole);
  const widest = Object.values(dataScopes).find((scope) => grants.some((grant) => grant.dataScope === scope));
  return {
    isRoot,
    roles,
    perms: grants.flatMap((grant) => grant.perms?.split('\n') ?? []),
    dataScope: isRoot ? dataScopes.everything : (widest ?? dataScopes.self),
    narrowerScopes: isRoot || !widest ? {} : narrowerScopesIn(grants, widest),
  };
}

const scopeOf = (rights: Rights, perm: string) => rights.narrowerScopes[perm] ?? rights.dataScope;
const narrower = (a: DataScope, b: DataScope) => (a > b ? a : b);

/** As much of `rights` as `limit` has too: the permissions that both hold, each over the narrower of their scopes. */
export function rightsWithin(rights: Rights, limit: Rights): Rights {
  if (limit.isRoot) return rights;
  if (rights.isRoot) return limit;
  const perms = rights.perms.filter((perm) => holds(limit, perm as Permission));
  const dataScope = narrower(rights.dataScope, limit.dataScope);
  const scopes = perms.map((perm) => [perm, narrower(scopeOf(rights, perm), scopeOf(limit, perm))] as const);
  const narrowerScopes = Object.fromEntries(scopes.filter(([, scope]) => scope !== dataScope));
  return { ...rights, perms, dataScope, narrowerScopes };
}
