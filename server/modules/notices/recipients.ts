import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import { type NoticeForm, type ReaderQuery, targets } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { batches } from '../../db/batches';
import { always, countOf, selectPage } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { forbidden, ruleBroken } from '../../refusal';
import { outsideScope, usersInScope } from '../access/scope';
import { departmentNames } from '../departments/store';
import { countRecipients, decoded, eachUser, recipientsOf } from '../recipients/blocks';
import { personMentions } from '../users/lists';

type Caller = Pick<WriteCall, 'db' | 'actor'>;

/** Whom the actor may address. With the whole organisation in scope, that takes in the holders of ROOT. */
const addressable = (actor: Actor): Expression<SqlBool> =>
  actor.dataScope === dataScopes.everything ? sql`true` : usersInScope(actor);

const isBeyond = (actor: Actor) => sql<SqlBool>`not coalesce(${addressable(actor)}, false)`;

/** A chosen user who has been deleted since is no obstacle. */
export async function refuseChosenBeyond({ db, actor }: Caller, userIds: readonly string[]) {
  const beyond = db.selectFrom('users').select('id').where(isBeyond(actor)).limit(1);
  if (userIds.length > 0 && (await beyond.where('id', 'in', userIds).executeTakeFirst()))
    throw outsideScope('targetUserIds');
}

/** Someone with a wider scope may have published it, and so sent it further than its author could. */
export async function refuseRecipientsBeyond({ db, actor }: Caller, noticeId: string) {
  if (await recipientsOf(db, noticeId).select('id').where(isBeyond(actor)).limit(1).executeTakeFirst()) {
    throw forbidden({
      en: 'Some of its recipients are outside your data scope. Ask someone with a wider scope to revoke it',
      zh: '部分接收人超出了你的数据权限范围，请联系权限范围更大的人员撤回',
    });
  }
}

const audience = ({ db, actor }: Caller, { targetType, targetUserIds }: NoticeForm) =>
  db
    .selectFrom('users')
    .where(addressable(actor))
    .where('status', '=', 1)
    .$if(targetType === targets.chosen, (users) => users.where('id', 'in', targetUserIds));

function refuseNobody(count: number) {
  if (count > 0) return count;
  throw ruleBroken({
    en: 'Every chosen user has been disabled or deleted',
    zh: '指定的用户均已被停用或删除',
  });
}

/** How many would get the notice if the actor published it now. Refuses where publishing would. */
export async function countAudience(call: Caller, notice: NoticeForm) {
  await refuseChosenBeyond(call, notice.targetUserIds);
  return refuseNobody(await countOf(audience(call, notice).select('id')));
}

/** Returns how many there are. */
export async function fixRecipients(call: WriteCall, noticeId: string, notice: NoticeForm) {
  await refuseChosenBeyond(call, notice.targetUserIds);
  const blocks = audience(call, notice)
    .select([
      sql`cast(${noticeId} as text)`.as('noticeId'),
      'recipientBlock',
      sql`string_agg(recipient_slot, '')`.as('recipients'),
      sql`''`.as('readers'),
      sql`''`.as('marks'),
    ])
    .groupBy('recipientBlock');
  await call.db
    .insertInto('recipientBlocks')
    .columns(['noticeId', 'block', 'recipients', 'readers', 'marks'])
    .expression(blocks)
    .execute();
  return refuseNobody((await countRecipients(call.db, noticeId)).unread);
}

export async function recipientsAmong(db: Db, noticeId: string, userIds: readonly string[]) {
  // Not a join, which SQLite would begin with all of the notice's recipients.
  const theirBlock = db
    .selectFrom('recipientBlocks')
    .select('block')
    .where('noticeId', '=', noticeId)
    .where(eachUser.isRecipient);
  const recipients = db.selectFrom('users').select('id').where(theirBlock, 'is not', null);
  const found: string[] = [];
  for (const batch of batches(userIds)) {
    const rows = await recipients.where('id', 'in', batch).execute();
    found.push(...rows.map(({ id }) => id));
  }
  return found;
}

/** The keywords find a user's name or username, or their department as the console shows it, path included. */
async function readerMentions(db: Db, keywords = ''): Promise<Expression<SqlBool>> {
  const wanted = fold(keywords);
  if (!wanted) return always;
  const names = [...(await departmentNames(db))];
  const deptIds = names.flatMap(([id, name]) => (fold(name).includes(wanted) ? id : []));
  return expressionBuilder().or([
    personMentions(keywords),
    mentions([], keywords, ['deptNamePinyin']),
    ...(deptIds.length > 0 ? [sql<SqlBool>`users.dept_id in (${sql.join(deptIds)})`] : []),
  ]);
}

export async function readerPage(db: Db, actor: Actor, noticeId: string, query: ReaderQuery) {
  const { isRead, readTime } = eachUser;
  const rows = recipientsOf(db, noticeId)
    .select(['id', 'username', 'nickname', 'deptId', 'deptName', readTime.as('readTime')])
    .$if(query.isRead !== undefined, (all) => all.where(query.isRead ? isRead : sql<SqlBool>`not ${isRead}`));
  const listed = rows.where(usersInScope(actor));
  const { list, total } = await selectPage(listed.where(await readerMentions(db, query.keywords)), query, {
    unsorted: ['nickname', 'ASC'],
    emptyLast: { nickname: byPinyin('nickname'), readTime },
  });
  return {
    list: list.map((reader) => ({
      ...reader,
      readTime: instantOf(reader.readTime === null ? null : decoded(reader.readTime)),
    })),
    total,
    ...(await countRecipients(db, noticeId)),
    unlisted: await countOf(rows.where(sql<SqlBool>`not coalesce(${usersInScope(actor)}, false)`)),
  };
}
