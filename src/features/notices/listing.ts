import type { MyNotice, MyNoticeQuery, Notice, NoticeQuery, NoticeForm } from '#contract/notices';
import { type Listing, withinDays } from '@/offline/select';

export const noticeTexts = ({ title }: NoticeForm) => [title];

export const noticeListing: Listing<Notice, NoticeQuery> = {
  defaultOrder: { field: 'updateTime', direction: 'DESC' },
  searched: noticeTexts,
  filter({ publishStatus, publishTime }) {
    const isInRange = withinDays(publishTime);
    return (notice) =>
      (publishStatus === undefined || notice.publishStatus === publishStatus) &&
      isInRange(notice.publishTime);
  },
};

export const awaitsAck = ({ requiresAck, isAcknowledged }: MyNotice) => requiresAck === 1 && !isAcknowledged;

export const myNoticeListing: Listing<MyNotice, MyNoticeQuery> = {
  defaultOrder: { field: 'publishTime', direction: 'DESC' },
  searched: ({ title }) => [title],
  filter: (query) => (notice) =>
    (query.isRead === undefined || notice.isRead === query.isRead) &&
    (query.awaitsAck === undefined || Number(awaitsAck(notice)) === query.awaitsAck),
};
