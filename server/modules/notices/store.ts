import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import type { Page } from '#contract/lists';
import type { Notice, NoticeForm, NoticeQuery } from '#contract/notices';
import { holds } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { selectPage } from '../../db/paging';
import { byPinyin, presentNamed } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { foldedOrNull, mentions } from '../../db/text';
import { instantOf, withinDays } from '../../db/times';
import type { Actor } from '../../identity/actor';
import { departmentAndBelow } from '../access/scope';
import { receivedIds } from '../recipients/blocks';

const notice = expressionBuilder<Tables, 'notices'>();

/** A notice belongs to its author, and to the department in which they wrote it. */
function noticesInScope(actor: Actor): Expression<SqlBool> {
  const own = notice('notices.createBy', '=', actor.id);
  return {
    [dataScopes.everything]: sql<SqlBool>`true`,
    [dataScopes.departmentAndBelow]: own.or('notices.deptId', 'in', departmentAndBelow(actor.deptId)),
    [dataScopes.department]: own.or('notices.deptId', '=', actor.deptId),
    [dataScopes.self]: own,
  }[actor.dataScope];
}

export const managedNotices = (db: Db, actor: Actor) =>
  db
    .selectFrom('notices')
    .select(['id', 'title', 'content', 'type', 'level', 'requiresAck', 'recipientCount'])
    .select(['targetType', 'targetUserIds', 'targetDeptIds', 'targetRoleIds'])
    .select([
      'publishStatus',
      'publisherName',
      'publisherNamePinyin',
      'publishTime',
      'revokeTime',
      'createTime',
      'updateTime',
    ])
    .where(noticesInScope(actor));

export const managesNotices = (actor: Actor) => holds(actor, ['sys:notice:query', 'sys:notice:edit']);

/** The ids of the notices that the actor has received, or manages. */
export const readableNotices = (db: Db, actor: Actor) =>
  sql<string>`${db
    .selectFrom('notices')
    .select('id')
    .where((row) =>
      row.or([
        row('id', 'in', receivedIds(db, actor.id)),
        managesNotices(actor) ? noticesInScope(actor) : sql<SqlBool>`false`,
      ]),
    )}`;

type Stored = Awaited<ReturnType<ReturnType<typeof managedNotices>['execute']>>[number];

export const presentNotice = (row: Stored): Notice => ({
  ...presentNamed(row),
  targetUserIds: JSON.parse(row.targetUserIds) as string[],
  targetDeptIds: JSON.parse(row.targetDeptIds) as string[],
  targetRoleIds: JSON.parse(row.targetRoleIds) as string[],

  publishTime: instantOf(row.publishTime),
  revokeTime: instantOf(row.revokeTime),
});

export const sortColumns = {
  title: 'titleFold',
  level: 'levelFold',
  publisherName: byPinyin('publisherName'),
  publishTime: 'publishTime',
};

export async function noticePage(db: Db, actor: Actor, query: NoticeQuery): Promise<Page<Notice>> {
  let rows = managedNotices(db, actor)
    .where(mentions(['titleFold'], query.keywords ?? query.title))
    .where(withinDays('publishTime', query.publishTime, query.tz));
  if (query.publishStatus !== undefined) rows = rows.where('publishStatus', '=', query.publishStatus);
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['updateTime', 'DESC'],
    emptyLast: sortColumns,
  });
  return { list: list.map(presentNotice), total };
}

export const columnsOf = (form: NoticeForm) => ({
  ...form,
  titleFold: foldedOrNull(form.title),
  levelFold: foldedOrNull(form.level),
  targetUserIds: JSON.stringify(form.targetUserIds),
  targetDeptIds: JSON.stringify(form.targetDeptIds),
  targetRoleIds: JSON.stringify(form.targetRoleIds),
});
