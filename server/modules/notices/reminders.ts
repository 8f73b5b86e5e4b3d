import { limits } from '#contract/limits';
import { type Notice, publishStates } from '#contract/notices';
import { minute } from '../../clock';
import { countOf } from '../../db/paging';
import type { WriteCall } from '../../http/route';
import { ruleBroken } from '../../refusal';
import { isAhead } from '../../stored-times';
import { outstandingOf } from '../recipients/outstanding';
import { announce } from './announce';
import { refuseRecipientsBeyond } from './audience';

/** When the wait after a notice's last reminder is over; null if it is. A clock that was ahead then adds no wait. */
export async function nextReminderTime({ db, now }: Pick<WriteCall, 'db' | 'now'>, noticeId: string) {
  const row = await db
    .selectFrom('notices')
    .select('remindTime')
    .where('id', '=', noticeId)
    .executeTakeFirst();
  if (!row?.remindTime || isAhead(row.remindTime, now)) return null;
  const next = row.remindTime + limits.reminderMinutes * minute;
  return next > now ? next : null;
}

export async function remind(call: WriteCall, notice: Notice) {
  const { db, now } = call;
  const { id, publishStatus, publishTime } = notice;
  if (publishStatus !== publishStates.published || !publishTime)
    throw ruleBroken({ en: 'This notice is not published', zh: '该通知未发布或已撤回' });
  await refuseRecipientsBeyond(call, id);

  const next = await nextReminderTime(call, id);
  if (next) {
    const minutes = Math.ceil((next - now) / minute);
    throw ruleBroken({
      en: `A reminder has just gone out. The next can be sent in ${minutes} min`,
      zh: `刚刚已发送过提醒，请在 ${minutes} 分钟后再试`,
    });
  }
  const count = await countOf(outstandingOf(db, id));
  if (count === 0) throw ruleBroken({ en: 'Nobody is left to remind', zh: '已没有需要提醒的人' });

  await db.updateTable('notices').set({ remindTime: now }).where('id', '=', id).execute();
  await announce(call, { notice: { ...notice, publishTime }, recipients: count, isReminder: true });
  return { count };
}
