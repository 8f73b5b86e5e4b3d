import { useMemo } from 'react';
import * as z from 'zod/mini';
import {
  checkedNoticeForm,
  type MyNotice,
  myNoticeApi,
  type MyNoticeQuery,
  nobodyChosen,
  noticeApi,
  type NoticeForm,
  targets,
} from '#contract/notices';
import { imageIdsIn } from '#contract/rich-text';
import { call } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Collection, Feed } from '@/manage/collection';
import { type List, usePagedList } from '@/manage/use-list';
import { dayParams, pagedParams, param } from '@/manage/view';
import { fullNameOf, usePersonLookup } from '@/sync/people';
import { queryClient } from '@/sync/queries';
import { useDictionary } from '@/sync/use-dictionary';
import { addressOf } from '@/ui/address';
import { lazyView } from '@/ui/lazy-view';
import { notify } from '@/ui/toast';
import { collectionMessages as messages, myMessages } from './collection-messages';
import { inbox } from './inbox';
import { myNoticeListing, noticeTexts } from './listing';

export const noticesView = {
  components: ['system/notice/index'],
  label: () => messages.t('plural'),
  search: z.object({
    ...pagedParams([
      'title',
      'type',
      'level',
      'targetType',
      'publishStatus',
      'publisherName',
      'publishTime',
      'createTime',
    ]),
    publishStatus: param(z.enum(['0', '1', '-1'])),
    ...dayParams,
  }),
};

export const myNoticesView = {
  components: ['my-notice/index'],
  label: () => myMessages.t('plural'),
  search: z.object({
    ...pagedParams(['title', 'type', 'level', 'publisherName', 'publishTime', 'isRead']),
    isRead: param(z.enum(['0', '1'])),
    /** The id of the notice that is open. */
    open: param(z.string()),
  }),
};

/** The words and link addresses of some HTML. The document that parses it runs nothing and loads nothing. */
function wordsIn(html: string) {
  const { body } = new DOMParser().parseFromString(html.replaceAll(/<br|<\/(p|h\d)/g, ' $&'), 'text/html');
  for (const link of body.querySelectorAll('a[href]')) link.append(` (${link.getAttribute('href')})`);
  return body.textContent.trim();
}

export const notices: Collection<NoticeForm> = {
  resource: 'notices',
  view: noticesView,
  searched: noticeTexts,
  perm: noticeApi.page.access,
  api: noticeApi,
  form: checkedNoticeForm,
  blank: {
    title: '',
    content: '',
    type: 1,
    level: '',
    targetType: targets.everyone,
    ...nobodyChosen,
    requiresAck: 0,
  },
  messages,
  nameOf: ({ title }) => title,
  sides: { content: lazyView(async () => (await import('./text-side')).TextSide) },
  picksFrom: ['people'],
  formPerms: [noticeApi.create.access, noticeApi.update.access],
  needs: ({ targetUserIds }) => targetUserIds,
  useNames() {
    const t = useText(messages);
    const { list } = useFormat();
    const [types, levels] = [useDictionary('notice_type'), useDictionary('notice_level')];
    const personOf = usePersonLookup();
    function content(html: string) {
      const count = imageIdsIn(html).length;
      return [wordsIn(html), count > 0 && t('images', { count })].filter(Boolean).join(' · ');
    }
    return {
      content,
      type: (value) => types.find(value)?.label,
      level: (value) => levels.find(value)?.label,
      targetType: (target) => t(`target${target}`),
      targetUserIds: (ids) => list(ids.map((id) => fullNameOf(personOf(id)))),
    };
  },
};

export const myNotices: Feed = {
  resource: 'my-notices',
  messages: myMessages,
  headline: ({ label }) => myMessages.t('markRead', { name: label }),
  findable: (notice: MyNotice) => ({ label: notice.title, href: linkToNotice(notice) }),
  imagesOf: ({ content = '' }: MyNotice) => imageIdsIn(content),
  live: {
    '/user/queue/message'({ id, title }) {
      const link = { label: myMessages.t('open'), to: linkToNotice({ id }) };
      notify('info', myMessages.t('arrived', { title }), link);
      // A list that has a snapshot hears of it by itself.
      void queryClient.invalidateQueries({ queryKey: ['my-notices'] });
    },
  },
};

/** `query` must stay the same object for as long as it means the same. */
export const useMyNotices = (query: MyNoticeQuery) =>
  usePagedList({
    resource: 'my-notices',
    query,
    listing: myNoticeListing,
    fetch: (signal) =>
      call(myNoticeApi.page, { query: { ...query, title: query.keywords, withContent: 1 } }, { signal }),
  });

const latestUnread: MyNoticeQuery = { pageNum: 1, pageSize: 5, isRead: 0 };

/** The latest five, and in `total` how many there are. */
export function useUnreadNotices(): List<MyNotice> & { isUnserved: boolean } {
  const list = useMyNotices(latestUnread);
  // A page from the server still holds what has been marked since.
  const rows = useMemo(() => list.rows.filter(({ isRead }) => !isRead), [list.rows]);
  const isUnserved = list.state === 'failed' && inbox().mayBeMissing;
  return { ...list, rows, total: list.total - (list.rows.length - rows.length), isUnserved };
}

export const linkToNotice = ({ id }: Pick<MyNotice, 'id'>) => addressOf('/my-notice', { open: id });
