import { isUrgent, type Notice } from '#contract/notices';
import { minute } from '../../clock';
import { type NoticeItem, queueJob } from '../../db/deliveries';
import type { WriteCall } from '../../http/route';
import { setting } from '../../settings';

interface Announcement {
  notice: Pick<Notice, 'id' | 'type' | 'title' | 'level' | 'requiresAck'> & { publishTime: string };
  /** How many it is for: all the recipients of a new notice, and those who are outstanding for a reminder. */
  recipients: number;
  isReminder?: true;
}

/** Tells people of a notice, once the write has committed, and notes in the log how many they are. */
export async function announce(call: WriteCall, { notice, recipients, isReminder }: Announcement) {
  const { id, type, title, publishTime, requiresAck } = notice;
  call.record('notices', id, { after: { recipients } });
  // An event is too small to name them, so each node finds them among its own connections.
  call.publish({
    type: 'notice',
    notice: { id, type, title, publishTime, isUrgent: isUrgent(notice), isReminder },
  });

  const item: NoticeItem = { kind: 'notice', id, publishTime: Date.parse(publishTime), isReminder };
  queueJob(call, { lane: 'expand', by: 'push', item });
  const minutes = requiresAck && !isReminder && (await setting(call.db, 'notice.escalation-minutes'));
  if (minutes) queueJob(call, { lane: 'expand', by: 'message', item }, minutes * minute);
}
