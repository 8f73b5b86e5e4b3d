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
import { selectPage } from '../../db/paging';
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
function entriesInScope(db: Db, actor: Actor): Expression<SqlBool> {
  if (actor.isRoot) return sql`true`;
  const own = entry('auditLog.userId', '=', actor.id);
  if (actor.dataScope === dataScopes.everything) {
    const root = db.selectFrom('roles').select('id').where('code', '=', rootRole);
    const aboutOthers = entry('recordId', 'not in', rootHolders).and('recordId', 'not in', root);
    return entry.or([own, entry('recordId', 'is', null), aboutOthers]);
  }
  const people = db.selectFrom('users').select('id').where(usersInScope(actor));
  const departments = db.selectFrom('departments').select('id').where(departmentsInScope(actor));
  return entry.or([
    own,
    entry('resource', '=', 'users').and('recordId', 'in', people),
    entry('resource', '=', 'departments').and('recordId', 'in', departments),
    entry('resource', 'not in', ['users', 'departments']).and('auditLog.userId', 'in', people),
  ]);
}

export const visibleEntries = (db: Db, actor: Actor) =>
  db
    .selectFrom('auditLog')
    .selectAll()
    .select(sql<0 | 1>`case when ${isDisclosed(db, actor)} then 1 else 0 end`.as('disclosed'))
    .where(entriesInScope(db, actor));

function filteredEntries(db: Db, actor: Actor, filters: LogFilters) {
  let rows = visibleEntries(db, actor)
    .where(entryMentions(db, actor, filters.keywords))
    .where(mentions(['operatorFold'], filters.operator))
    .where(withinDays('time', filters.createTime, filters.tz));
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

const pageOf = <Row>(rows: SelectQueryBuilder<Tables, 'auditLog', Row>, query: LogQuery) =>
  selectPage(
    rows,
    { ...query, field: query.field && sortColumns[query.field] },
    {
      unsorted: ['time', 'DESC'],
      emptyLast: { operatorFold: 'operatorFold' },
    },
  );

export const entryPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query), query);

export const entryIdPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query).clearSelect().select('id'), query);
