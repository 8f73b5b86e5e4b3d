import { type Expression, sql, type SqlBool } from 'kysely';
import { type Chosen, type NoticeForm, targets } from '#contract/notices';
import { rootRole } from '#contract/permissions';
import { dataScopes } from '#contract/roles';
import { countOf } from '../../db/paging';
import type { Reader, WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { forbidden, ruleBroken } from '../../refusal';
import { departmentAndBelow, departmentsInScope, outsideScope, usersInScope } from '../access/scope';
import { countRecipients, recipientsOf } from '../recipients/blocks';

/** Whom the actor may address. With the whole organisation in scope, that takes in the holders of ROOT. */
const addressable = (actor: Actor): Expression<SqlBool> =>
  actor.dataScope === dataScopes.everything ? sql`true` : usersInScope(actor);

/** Only a holder of ROOT sees that role. */
export const addressableRoles = ({ db, actor }: Reader) =>
  db
    .selectFrom('roles')
    .select(['id', 'name', 'status'])
    .$if(!actor.isRoot, (roles) => roles.where('code', '!=', rootRole))
    .orderBy('sort')
    .orderBy('id')
    .execute();

/** Also true where the condition is null. */
export const isNot = (condition: Expression<SqlBool>) => sql<SqlBool>`not coalesce(${condition}, false)`;

/** What has been deleted since is no obstacle. Nor is any role: it stands for its holders in the publisher's scope. */
export async function refuseChosenBeyond({ db, actor }: Reader, chosen: Omit<Chosen, 'targetRoleIds'>) {
  const beyond = {
    targetUserIds: (ids: string[]) =>
      db
        .selectFrom('users')
        .select('id')
        .where('id', 'in', ids)
        .where(isNot(addressable(actor))),
    targetDeptIds: (ids: string[]) =>
      db
        .selectFrom('departments')
        .select('id')
        .where('id', 'in', ids)
        .where(isNot(departmentsInScope(actor))),
  };
  for (const field of ['targetUserIds', 'targetDeptIds'] as const) {
    const ids = chosen[field];
    if (ids.length > 0 && (await beyond[field](ids).executeTakeFirst())) throw outsideScope(field);
  }
}

/** Someone with a wider scope may have published it, and so sent it further than its author could. */
export async function refuseRecipientsBeyond({ db, actor }: Reader, noticeId: string) {
  const beyond = recipientsOf(db, noticeId)
    .select('id')
    .where(isNot(addressable(actor)));
  if (await beyond.limit(1).executeTakeFirst()) {
    throw forbidden({
      en: 'Some of its recipients are outside your data scope. Ask someone with a wider scope',
      zh: '部分接收人超出了你的数据权限范围，请联系权限范围更大的人员处理',
    });
  }
}

function audience({ db, actor }: Reader, notice: NoticeForm) {
  const { targetUserIds, targetDeptIds, targetRoleIds } = notice;
  const everyone = db.selectFrom('users').where(addressable(actor)).where('status', '=', 1);
  if (notice.targetType === targets.everyone) return everyone;

  const holders = db.selectFrom('userRoles').select('userId').where('roleId', 'in', targetRoleIds);
  return everyone.where((user) =>
    user.or([
      ...(targetUserIds.length > 0 ? [user('id', 'in', targetUserIds)] : []),
      ...(targetDeptIds.length > 0 ? [user('deptId', 'in', departmentAndBelow(...targetDeptIds))] : []),
      ...(targetRoleIds.length > 0 ? [user('id', 'in', holders)] : []),
    ]),
  );
}

const reachesNobody = ({ targetDeptIds, targetRoleIds }: Chosen) =>
  ruleBroken(
    targetDeptIds.length + targetRoleIds.length === 0
      ? { en: 'Every chosen user has been disabled or deleted', zh: '指定的用户均已被停用或删除' }
      : {
          en: 'It would reach nobody: what is chosen has been deleted, or has no active user in your data scope',
          zh: '没有人会收到该通知：所选对象已被删除，或在你的数据权限范围内没有启用的用户',
        },
  );

/** How many of the chosen departments and roles have been deleted since. */
async function countDeleted({ db }: Reader, { targetDeptIds, targetRoleIds }: Chosen) {
  const deleted = async (table: 'departments' | 'roles', ids: string[]) =>
    ids.length > 0 ? ids.length - (await countOf(db.selectFrom(table).where('id', 'in', ids))) : 0;
  return (await deleted('departments', targetDeptIds)) + (await deleted('roles', targetRoleIds));
}

/** How many would get the notice if the actor published it now. Refuses where publishing would. */
export async function countAudience(call: Reader, notice: NoticeForm) {
  await refuseChosenBeyond(call, notice);
  const count = await countOf(audience(call, notice).select('id'));
  if (count === 0) throw reachesNobody(notice);
  return { count, deleted: (await countDeleted(call, notice)) || undefined };
}

/** Gives the notice to its audience, and returns how many they are. */
export async function fixRecipients(call: WriteCall, noticeId: string, notice: NoticeForm) {
  await refuseChosenBeyond(call, notice);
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
  const { unread } = await countRecipients(call.db, noticeId);
  if (unread === 0) throw reachesNobody(notice);
  return unread;
}
