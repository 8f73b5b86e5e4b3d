import { type Selectable, sql } from 'kysely';
import { codes } from '#contract/codes';
import type { LogExportQuery, LogFilters, LogQuery } from '#contract/logs';
import { inOrder, type Order, selectPage, whereAll, without } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { withinDays } from '../../db/times';
import type { Actor } from '../../identity/actor';
import type { Person } from './people';
import { entriesHiddenFrom, entriesInReach } from './scope';
import { entryMentions, operatorMentions } from './search';
import { aboutReadableRecords, isDisclosed } from './withheld';

export type StoredEntry = Selectable<Tables['auditLog']> & { disclosed: 0 | 1; person: Person | undefined };

const reachedEntries = (db: Db, actor: Actor) =>
  whereAll(
    db
      .selectFrom('auditLog')
      .selectAll()
      .select(sql<0 | 1>`case when ${isDisclosed(db, actor)} then 1 else 0 end`.as('disclosed')),
    entriesInReach(db, actor),
    aboutReadableRecords(db, actor),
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

const order: Order<(typeof sortColumns)[keyof typeof sortColumns]> = {
  unsorted: ['time', 'DESC'],
  emptyLast: { operator: byPinyin('operator') },
};

const byColumn = <Query extends Pick<LogQuery, 'field'>>({ field, ...query }: Query) => ({
  ...query,
  field: field && sortColumns[field],
});

export const entryPage = (db: Db, actor: Actor, query: LogQuery) =>
  selectPage(filteredEntries(db, actor, query), byColumn(query), order, entriesHiddenFrom(db, actor));

/** The entries of all the pages of a query. */
export const entriesInOrder = (db: Db, actor: Actor, query: LogExportQuery) =>
  inOrder(without(filteredEntries(db, actor, query), entriesHiddenFrom(db, actor)), byColumn(query), order);
