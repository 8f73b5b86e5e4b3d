import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { rootRole } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { always } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { departmentAndBelow, departmentsInScope, rootHolders, usersInScope } from '../access/scope';
import { exportEntries } from './wording';

// Whose history a reader may see. A deleted user or department stays in the scope that it was last in.

const entry = expressionBuilder<Tables, 'auditLog'>();

/** A subquery: the ids of a department and of all that are, or were when they were deleted, below it. */
const departmentAndOnceBelow = (id: string | null) => sql<string>`(
  with recursive once_below (id) as (
    select id from departments where id in ${departmentAndBelow(id)}
    union select child.id from former_departments child join once_below on child.parent_id = once_below.id
  )
  select id from once_below
)`;

/** A subquery: the ids of the users, present or deleted, in the actor's scope, and of the API keys that they made. */
export function peopleInScope(db: Db, actor: Actor) {
  const former = db.selectFrom('formerUsers').select('id').where('wasRoot', '=', 0);
  const formerInScope = {
    [dataScopes.everything]: former,
    [dataScopes.departmentAndBelow]: former.where('deptId', 'in', departmentAndOnceBelow(actor.deptId)),
    [dataScopes.department]: former.where('deptId', '=', actor.deptId),
    [dataScopes.self]: former.where('createBy', '=', actor.id),
  }[actor.dataScope];
  const people = db.selectFrom('users').select('id').where(usersInScope(actor)).unionAll(formerInScope);
  return people.unionAll(db.selectFrom('apiKeys').select('id').where('makerId', 'in', people));
}

function unitsInScope(db: Db, actor: Actor) {
  if (actor.dataScope === dataScopes.departmentAndBelow) return departmentAndOnceBelow(actor.deptId);
  const present = db.selectFrom('departments').select('id').where(departmentsInScope(actor));
  if (actor.dataScope !== dataScopes.self) return present;
  return present.unionAll(db.selectFrom('formerDepartments').select('id').where('createBy', '=', actor.id));
}

/**
 * An entry shows a record's fields, so one about a user or a department goes by whether that record is in
 * scope. An export, and any other, goes by whether its operator is. Everyone sees what they did themselves.
 */
export function entriesInReach(db: Db, actor: Actor): Expression<SqlBool> {
  if (actor.dataScope === dataScopes.everything) return always;
  const people = peopleInScope(db, actor);
  return entry.or([
    entry('auditLog.userId', '=', actor.id),
    entry('resource', 'in', ['users', 'sessions']).and('recordId', 'in', people),
    entry('resource', '=', 'departments').and('recordId', 'in', unitsInScope(db, actor)),
    entry('auditLog.userId', 'in', people).and(
      entry('resource', 'not in', ['users', 'departments']).or(exportEntries),
    ),
  ]);
}

/** What others did to the role ROOT and its holders. A narrower scope has left these out already. */
export function entriesHiddenFrom(db: Db, actor: Actor) {
  if (actor.isRoot || actor.dataScope !== dataScopes.everything) return undefined;
  const root = db.selectFrom('roles').select('id as userId').where('code', '=', rootRole);
  const formerHolders = db.selectFrom('formerUsers').select('id as userId').where('wasRoot', '=', 1);
  return entry.and([
    entry('recordId', 'in', rootHolders.unionAll(root).unionAll(formerHolders)),
    entry('auditLog.userId', 'is distinct from', actor.id),
  ]);
}
