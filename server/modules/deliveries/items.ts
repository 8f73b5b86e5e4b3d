// A delivery names its item, which is read only as it goes out. So one that has waited says nothing that has stopped being true.
import { type Language, say, type Wording, wordingOf } from '#contract/language';
import { publishStates } from '#contract/notices';
import type { Words } from '#contract/push';
import { stateOf } from '#contract/records/workflow';
import type { NoticeItem, WorkItem } from '../../db/deliveries';
import type { Db } from '../../db/schema';
import { nameOf } from '../../record-types/names';
import { recordsOf } from '../../record-types/store';
import { latestTypes } from '../../record-types/types';
import { holdersAmong } from '../access/grants';
import { plainText } from '../notices/sanitise';
import { outstandingUsers } from '../recipients/outstanding';

/** Nothing once that publication is revoked. */
export const findPublication = (db: Db, { id, publishTime }: NoticeItem) =>
  db
    .selectFrom('notices')
    .select(['title', 'content', 'requiresAck'])
    .where((notice) => notice.and({ id, publishTime, publishStatus: publishStates.published }))
    .executeTakeFirst();

/** Nothing once the user has acknowledged it or, where that is not required, read it. */
export async function noticeDueFor(db: Db, item: NoticeItem, userId: string) {
  const notice = await findPublication(db, item);
  if (!notice || (await outstandingUsers(db, item.id, [userId])).length === 0) return undefined;
  const text = plainText(notice.content.replaceAll(/<img [^>]*>/g, ''));
  return { title: notice.title, text, requiresAck: notice.requiresAck === 1 };
}

export function shortened(text: string, length: number) {
  const characters = Array.from(text.replaceAll(/\s+/g, ' '));
  return characters.slice(0, length).join('') + (characters.length > length ? '…' : '');
}

/** An item as a notification gives it. */
interface Described extends Words {
  address: string;
  resource: string;
  isUrgent: boolean;
}

const bodyLength = 200;

async function describeNotice(db: Db, item: NoticeItem, userId: string, language: Language) {
  const notice = await noticeDueFor(db, item, userId);
  if (!notice) return undefined;
  const { title, text, requiresAck } = notice;
  return {
    title: item.isReminder ? say({ en: `Reminder: ${title}`, zh: `提醒：${title}` }, language) : title,
    body: shortened(text, bodyLength),
    address: `/my-notice?open=${item.id}`,
    resource: 'my-notices',
    isUrgent: requiresAck,
  };
}

async function describeWork(db: Db, { kind, typeKey, id }: WorkItem, userId: string, language: Language) {
  const [type] = await latestTypes(db, [typeKey]);
  const record = type && (await recordsOf(db, type).where('records.id', '=', id).executeTakeFirst());
  if (!record || stateOf(type.workflow, record.state)?.closed) return undefined;
  const worker = record.assigneeId ?? (kind === 'returned' ? record.createBy : null);
  if (worker !== userId || (await holdersAmong(db, type.access, [userId])).length === 0) return undefined;

  const { step, reason = '' } = JSON.parse(record.lastStep ?? '{}') as { step?: string; reason?: string };
  if (kind === 'returned' && !type.workflow?.steps.find((one) => one.id === step)?.needsReason)
    return undefined;
  const [name, noun] = [shortened(nameOf(type, record), 80), wordingOf(type.noun)];
  const titles: Record<WorkItem['kind'], Wording> = {
    assigned: { en: `Assigned to you: ${name}`, zh: `指派给你：${name}` },
    returned: { en: `Returned to you: ${name}`, zh: `退回给你：${name}` },
  };
  return {
    title: say(titles[kind], language),
    body:
      kind === 'returned' ? shortened(reason, bodyLength) : `${say(noun, language)} ${type.numberOf(record)}`,
    address: `/records/${typeKey}/${id}`,
    resource: type.resource,
    isUrgent: false,
  };
}

/** Nothing if the item no longer waits for this user. */
export const describe = (
  db: Db,
  item: NoticeItem | WorkItem,
  userId: string,
  language: Language,
): Promise<Described | undefined> =>
  item.kind === 'notice'
    ? describeNotice(db, item, userId, language)
    : describeWork(db, item, userId, language);
