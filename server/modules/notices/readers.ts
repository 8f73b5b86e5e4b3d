import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import type { DepartmentTotals, Reader, ReaderFilters, ReaderQuery } from '#contract/notice-readers';
import { rootId } from '#contract/tree';
import { always, countOf, flagged, type Order, selectPage, whereAll } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import type { Actor } from '../../identity/actor';
import { usersInScope } from '../access/scope';
import { departmentNames } from '../departments/store';
import { countRecipients, decoded, eachUser, recipientsOf } from '../recipients/blocks';
import { outstandingOf } from '../recipients/outstanding';
import { personMentions } from '../users/lists';
import { isNot } from './audience';
import { nextReminderTime } from './reminders';

const { isRead, readTime, isAcknowledged, ackTime } = eachUser;

/** The keywords find a user's name or username, or their department as the console shows it, path included. */
function readerMentions(deptNames: ReadonlyMap<string, string>, keywords = ''): Expression<SqlBool> {
  const wanted = fold(keywords);
  if (!wanted) return always;
  const deptIds = [...deptNames].flatMap(([id, name]) => (fold(name).includes(wanted) ? id : []));
  return expressionBuilder().or([
    personMentions(keywords),
    mentions([], keywords, ['deptNamePinyin']),
    ...(deptIds.length > 0 ? [sql<SqlBool>`users.dept_id in (${sql.join(deptIds)})`] : []),
  ]);
}

export const allReaders = (db: Db, noticeId: string) =>
  recipientsOf(db, noticeId)
    .select(['id', 'username', 'nickname', 'deptId', 'deptName'])
    .select([readTime.as('readTime'), ackTime.as('ackTime')]);

/** Whoever's scope they are in. */
const filteredReaders = (db: Db, noticeId: string, filters: ReaderFilters) =>
  whereAll(
    allReaders(db, noticeId),
    flagged(isRead, filters.isRead),
    flagged(isAcknowledged, filters.isAcknowledged),
    filters.deptId ? sql<SqlBool>`coalesce(users.dept_id, ${rootId}) = ${filters.deptId}` : always,
  );

/** What all the pages of Readers show the actor. */
export const listedReaders = (
  { db, actor }: { db: Db; actor: Actor },
  noticeId: string,
  filters: ReaderFilters,
  deptNames: ReadonlyMap<string, string>,
) =>
  filteredReaders(db, noticeId, filters)
    .where(usersInScope(actor))
    .where(readerMentions(deptNames, filters.keywords));

export const readerOrder: Order<'id' | 'nickname' | 'readTime' | 'ackTime'> = {
  unsorted: ['nickname', 'ASC'],
  emptyLast: { nickname: byPinyin('nickname'), readTime, ackTime },
};

const instantIn = (digits: string | null) => instantOf(digits === null ? null : decoded(digits));

export const presentReader = (stored: Reader): Reader => ({
  ...stored,
  readTime: instantIn(stored.readTime),
  ackTime: instantIn(stored.ackTime),
});

const countWhere = (condition: Expression<SqlBool>) => sql<number>`count(case when ${condition} then 1 end)`;

async function departmentTotals(
  { db, actor }: { db: Db; actor: Actor },
  noticeId: string,
  deptNames: ReadonlyMap<string, string>,
): Promise<DepartmentTotals[]> {
  const rows = await recipientsOf(db, noticeId)
    .select(['deptId', sql<number>`count(*)`.as('total')])
    .select([countWhere(isRead).as('read'), countWhere(isAcknowledged).as('acknowledged')])
    .where(usersInScope(actor))
    .groupBy('deptId')
    .orderBy('deptId')
    .execute();
  return rows.map(({ deptId, ...counts }) => ({
    deptId: deptId ?? rootId,
    deptName: deptNames.get(deptId ?? rootId) ?? null,
    ...counts,
  }));
}

export async function readerPage(
  call: { db: Db; actor: Actor; now: number },
  noticeId: string,
  query: ReaderQuery,
) {
  const { db, actor } = call;
  const deptNames = await departmentNames(db);
  const { list, total } = await selectPage(
    listedReaders(call, noticeId, query, deptNames),
    query,
    readerOrder,
  );
  const isUnlisted = isNot(usersInScope(actor));
  return {
    list: list.map(presentReader),
    total,
    ...(await countRecipients(db, noticeId)),
    unlisted: await countOf(filteredReaders(db, noticeId, query).where(isUnlisted)),
    departments: await departmentTotals(call, noticeId, deptNames),
    outstanding: await countOf(outstandingOf(db, noticeId)),
    nextReminderTime: instantOf(await nextReminderTime(call, noticeId)),
  };
}
