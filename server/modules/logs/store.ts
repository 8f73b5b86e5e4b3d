import {
  type Expression,
  expressionBuilder,
  type Selectable,
  type SelectQueryBuilder,
  sql,
  type SqlBool,
} from 'kysely';
import { codes } from '#contract/codes';
import type { LogFilters, LogQuery } from '#contract/logs';
import { rootRole } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { always, meeting, selectPage, without } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import { withinDays } from '../../db/times';
import type { Actor } from '../access/actor';
import { departmentsInScope, rootHolders, usersInScope } from '../access/scope';
import { entryMentions, isDisclosed } from './withheld';

export type StoredEntry = Selectable<Tables['auditLog']> & { disclosed: 0 | 1 };

const entry = expressionBuilder<Tables, 'auditLog'>();

/**
 * An entry shows a record's fields, so one about a user or a department goes by whether that record is in
 * scope. Any other goes by whether its operator is. Everyone sees what they did themselves.
 */
function entriesInReach(db: Db, actor: Actor): Expression<SqlBool> {
  if (actor.dataScope === dataScopes.everything) return always;
  const own = entry('auditLog.userId', '=', actor.id);
  const people = db.selectFrom('users').select('id').where(usersInScope(actor));
  const departments = db.selectFrom('departments').select('id').where(departmentsInScope(actor));
  return entry.or([
    own,
    entry('resource', '=', 'users').and('recordId', 'in', people),
    entry('resource', '=', 'departments').and('recordId', 'in', departments),
    entry('resource', 'not in', ['users', 'departments']).and('auditLog.userId', 'in', people),
  ]);
}

/** What others did to the role ROOT and its holders. A narrower scope has left these out already. */
function entriesHiddenFrom(db: Db, actor: Actor) {
  if (actor.isRoot || actor.dataScope !== dataScopes.everything) return undefined;
  const root = db.selectFrom('roles').select('id as userId').where('code', '=', rootRole);
  return entry.and([
    entry('recordId', 'in', rootHolders.unionAll(root)),
    entry('auditLog.userId', 'is distinct from', actor.id),
  ]);
}

const reachedEntries = (db: Db, actor: Actor) =>
  meeting(
    db
      .selectFrom('auditLog')
      .selectAll()
      .select(sql<0 | 1>`case when ${isDisclosed(db, actor)} then 1 else 0 end`.as('disclosed')),
    entriesInReach(db, actor),
  );

export const visibleEntries = (db: Db, actor: Actor) =>
  without(reachedEntries(db, actor), entriesHiddenFrom(db, actor));

function filteredEntries(db: Db, actor: Actor, filters: LogFilters) {
  let rows = meeting(
    reachedEntries(db, actor),
    entryMentions(db, actor, filters.keywords),
    mentions(['operatorFold'], filters.operator),
    withinDays('time', filters.createTime, filters.tz),
  );
  if (filters.module) rows = rows.where('resource', '=', filters.module);
  if (filters.recordId) rows = rows.where('recordId', '=', filters.recordId);
  if (filters.outcome)
    rows = rows.where('outcome', filters.outcome === 'success' ? '=' : '!=', codes.success);
  return rows;
}

const sortColumns = {
  id: 'id',
  createTime: 'time',
  operator: 'operatorFold',
  module: 'resource',
  ip: 'address',
  executionTime: 'durationMs',
} as const;

const pageOf = <Row>(
  rows: SelectQueryBuilder<Tables, 'auditLog', Row>,
  query: LogQuery,
  except?: Expression<SqlBool>,
) =>
  selectPage(
    rows,
    { ...query, field: query.field && sortColumns[query.field] },
    {
      unsorted: ['time', 'DESC'],
      emptyLast: { operatorFold: 'operatorFold' },
    },
    except,
  );

export const entryPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query), query, entriesHiddenFrom(db, actor));

export const entryIdPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query).clearSelect().select('id'), query, entriesHiddenFrom(db, actor));
