import { type Expression, sql, type SqlBool } from 'kysely';
import { type NoticeForm, type ReaderQuery, targets } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { batches } from '../../db/batches';
import { countOf, selectPage } from '../../db/paging';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import type { WriteCall } from '../../http/route';
import { ruleBroken } from '../../refusal';
import type { Actor } from '../access/actor';
import { outsideScope, usersInScope } from '../access/scope';

/** Whom the actor may address. With the whole organisation in scope, that takes in the holders of ROOT. */
const addressable = (actor: Actor): Expression<SqlBool> =>
  actor.dataScope === dataScopes.everything ? sql`true` : usersInScope(actor);

/** A chosen user who has been deleted since is no obstacle. */
export async function refuseChosenBeyond({ db, actor }: WriteCall, userIds: readonly string[]) {
  if (userIds.length === 0) return;
  const beyond = await db
    .selectFrom('users')
    .select('id')
    .where('id', 'in', userIds)
    .where(sql<SqlBool>`not coalesce(${addressable(actor)}, false)`)
    .executeTakeFirst();
  if (beyond) throw outsideScope('targetUserIds');
}

/** Returns how many there are. */
export async function fixRecipients(
  call: WriteCall,
  noticeId: string,
  { targetType, targetUserIds }: NoticeForm,
) {
  const { db, actor } = call;
  await refuseChosenBeyond(call, targetUserIds);
  const people = db
    .selectFrom('users')
    .select([sql<string>`cast(${noticeId} as text)`.as('noticeId'), 'id'])
    .where(addressable(actor))
    .where('status', '=', 1)
    .$if(targetType === targets.chosen, (users) => users.where('id', 'in', targetUserIds));
  const inserted = await db
    .insertInto('noticeRecipients')
    .columns(['noticeId', 'userId'])
    .expression(people)
    .executeTakeFirst();
  if (inserted.numInsertedOrUpdatedRows) return Number(inserted.numInsertedOrUpdatedRows);
  throw ruleBroken({
    en: 'Every chosen user has been disabled or deleted',
    zh: '指定的用户均已被停用或删除',
  });
}

export async function recipientsAmong(db: Db, noticeId: string, userIds: readonly string[]) {
  const found: string[] = [];
  for (const batch of batches(userIds)) {
    const rows = await db
      .selectFrom('noticeRecipients')
      .select('userId')
      .where('noticeId', '=', noticeId)
      .where('userId', 'in', batch)
      .execute();
    found.push(...rows.map(({ userId }) => userId));
  }
  return found;
}

export async function readerPage(db: Db, actor: Actor, noticeId: string, query: ReaderQuery) {
  const all = db
    .selectFrom('users')
    .innerJoin('noticeRecipients', 'userId', 'users.id')
    .select(['id', 'username', 'nickname', 'deptName', 'readTime'])
    .where('noticeId', '=', noticeId)
    .where(usersInScope(actor));
  const who = (isRead: 0 | 1) => all.where('readTime', isRead ? 'is not' : 'is', null);

  const rows = query.isRead === undefined ? all : who(query.isRead);
  const { list, total } = await selectPage(
    rows.where(mentions(['nicknameFold', 'usernameFold'], query.keywords)),
    query,
    {
      unsorted: ['nickname', 'ASC'],
      emptyLast: { nickname: 'nicknameFold', readTime: 'readTime' },
    },
  );
  return {
    list: list.map((reader) => ({ ...reader, readTime: instantOf(reader.readTime) })),
    total,
    read: await countOf(who(1)),
    unread: await countOf(who(0)),
  };
}
