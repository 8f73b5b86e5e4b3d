import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { rootRole } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { always } from '../../db/paging';
import type { Tables } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { forbidden } from '../../refusal';

const users = expressionBuilder<Tables, 'users'>();
const departments = expressionBuilder<Tables, 'departments'>();

/** A subquery: the ids of one or more departments, and of all below them. */
export const departmentAndBelow = (...ids: (string | null)[]) => sql<string>`(
  with recursive below (id) as (
    select id from departments where id in (${sql.join(ids)})
    union select child.id from departments child join below on child.parent_id = below.id
  )
  select id from below
)`;

export const rootHolders = users
  .selectFrom('userRoles')
  .select('userId')
  .where('roleId', '=', (eb) => eb.selectFrom('roles').select('roles.id').where('code', '=', rootRole));

export function usersInReach(actor: Actor): Expression<SqlBool> {
  if (actor.dataScope === dataScopes.everything) return always;
  const themselves = users('users.id', '=', actor.id);
  return {
    [dataScopes.departmentAndBelow]: themselves.or('users.deptId', 'in', departmentAndBelow(actor.deptId)),
    [dataScopes.department]: themselves.or('users.deptId', '=', actor.deptId),
    [dataScopes.self]: themselves.or('users.createBy', '=', actor.id),
  }[actor.dataScope];
}

const holdingRoot = users('users.id', 'in', rootHolders);

/** Holders of ROOT are seen only by each other. */
export const usersHiddenFrom = (actor: Actor) => (actor.isRoot ? undefined : holdingRoot);

/** The users whom the actor may see, and so touch. */
export function usersInScope(actor: Actor): Expression<SqlBool> {
  const hidden = usersHiddenFrom(actor);
  return hidden ? users.and([usersInReach(actor), users.not(hidden)]) : usersInReach(actor);
}

export function departmentsInScope(actor: Actor): Expression<SqlBool> {
  const own = departments('departments.id', '=', actor.deptId);
  return {
    [dataScopes.everything]: sql<SqlBool>`true`,
    [dataScopes.departmentAndBelow]: departments('departments.id', 'in', departmentAndBelow(actor.deptId)),
    [dataScopes.department]: own,
    [dataScopes.self]: own.or('departments.createBy', '=', actor.id),
  }[actor.dataScope];
}

/** The actor with the data scope of just those roles that give a permission on a record type. */
export const actingWith = (actor: Actor, perm: string): Actor => ({
  ...actor,
  dataScope: actor.narrowerScopes[perm] ?? actor.dataScope,
});

/** Differs whenever records came into or left the actor's sight without changing themselves. */
export function scopeKey({ id, isRoot, dataScope, deptId, reachVersion }: Actor): string {
  const reach = {
    [dataScopes.everything]: [isRoot],
    [dataScopes.departmentAndBelow]: [id, deptId, reachVersion],
    [dataScopes.department]: [id, deptId],
    [dataScopes.self]: [id, deptId],
  }[dataScope];
  return [dataScope, ...reach].join();
}

export const outsideScope = (field?: string) =>
  forbidden({ en: 'This is outside your data scope', zh: '超出了你的数据权限范围' }, field);
