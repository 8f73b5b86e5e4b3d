import { type Expression, type Selectable, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import { codes } from '#contract/codes';
import type { LogFilters, LogQuery } from '#contract/logs';
import { whereAll, selectPage, without } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { withinDays } from '../../db/times';
import type { Actor } from '../../identity/actor';
import type { Person } from './people';
import { entriesHiddenFrom, entriesInReach } from './scope';
import { entryMentions, operatorMentions } from './search';
import { isDisclosed } from './withheld';

export type StoredEntry = Selectable<Tables['auditLog']> & { disclosed: 0 | 1; person: Person | undefined };

const reachedEntries = (db: Db, actor: Actor) =>
  whereAll(
    db
      .selectFrom('auditLog')
      .selectAll()
      .select(sql<0 | 1>`case when ${isDisclosed(db, actor)} then 1 else 0 end`.as('disclosed')),
    entriesInReach(db, actor),
  );

export const visibleEntries = (db: Db, actor: Actor) =>
  without(reachedEntries(db, actor), entriesHiddenFrom(db, actor));

function filteredEntries(db: Db, actor: Actor, filters: LogFilters) {
  let rows = whereAll(
    reachedEntries(db, actor),
    entryMentions(db, actor, filters.keywords),
    operatorMentions(filters.operator),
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
  operator: 'operator',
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
      emptyLast: { operator: byPinyin('operator') },
    },
    except,
  );

export const entryPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query), query, entriesHiddenFrom(db, actor));

export const entryIdPage = (db: Db, actor: Actor, query: LogQuery) =>
  pageOf(filteredEntries(db, actor, query).clearSelect().select('id'), query, entriesHiddenFrom(db, actor));
