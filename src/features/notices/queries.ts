import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import * as z from 'zod/mini';
import { no, yes } from '#contract/fields/boolean';
import { say } from '#contract/language';
import {
  checkedNoticeForm,
  chosenIn,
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
import { useRoleLabel } from '@/features/roles/queries';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { currentLanguage, useText } from '@/i18n/messages';
import type { Collection, Feed } from '@/manage/collection';
import { type List, usePagedList } from '@/manage/use-list';
import { dayParams, pagedParams, param } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { can } from '@/session/can';
import { useDepartments } from '@/sync/options/departments';
import { fullNameOf, usePersonLookup } from '@/sync/options/people';
import { useDictionary } from '@/sync/options/use-dictionary';
import { queryClient, refetch, storedQuery } from '@/sync/queries';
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
    awaitsAck: param(z.literal('1')),
    /** The id of the notice that is open. */
    open: param(z.string()),
  }),
  filterFeatures: { awaitsAck: 'urgent-notices' } as const,
};

const lineEnds = /<[bh]r|<\/(p|h\d|li|t[dh]|caption|blockquote)/g;

/** The words and link addresses of some HTML. The document that parses it runs nothing and loads nothing. */
export function wordsIn(html: string) {
  const { body } = new DOMParser().parseFromString(html.replaceAll(lineEnds, ' $&'), 'text/html');
  for (const link of body.querySelectorAll('a[href]')) link.append(` (${link.getAttribute('href')})`);
  return body.textContent.trim();
}

const addressableRoles = storedQuery(['roles', 'addressable'], async (signal) =>
  can(noticeApi.roles) ? call(noticeApi.roles, {}, { signal }) : [],
);

/** The roles that a notice can go to, and the names of those and of departments. */
export function useGroups() {
  const roles = useQuery({ ...addressableRoles, staleTime: Infinity }).data?.data ?? [];
  const [roleLabel, departments] = [useRoleLabel(), useDepartments()];
  return {
    roles,
    roleName: (id: string) => roleLabel(roles.find((role) => role.id === id)?.name ?? common.t('unlisted')),
    departmentName: (id: string) => departments.nameOf(id) ?? common.t('unlisted'),
  };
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
  formReads: [{ resource: 'roles', refetch: () => refetch(addressableRoles) }],
  needs: chosenIn,
  useNames() {
    const t = useText(messages);
    const { list } = useFormat();
    const [types, levels] = [useDictionary('notice_type'), useDictionary('notice_level')];
    const personOf = usePersonLookup();
    const { departmentName, roleName } = useGroups();
    function content(html: string) {
      const count = imageIdsIn(html).length;
      return [wordsIn(html), count > 0 && t('images', { count })].filter(Boolean).join(' · ');
    }
    return {
      content,
      type: (value) => types.find(value)?.label,
      level: (value) => levels.find(value)?.label,
      targetType: (target) => t(`target${target}`),
      targetDeptIds: (ids) => list(ids.map(departmentName)),
      targetRoleIds: (ids) => list(ids.map(roleName)),
      requiresAck: (flag) => say(flag ? yes : no, currentLanguage()),
      targetUserIds: (ids) => list(ids.map((id) => fullNameOf(personOf(id)))),
    };
  },
};

export const myNotices: Feed = {
  resource: 'my-notices',
  messages: myMessages,
  headline: ({ label, sets }) => myMessages.t(sets ? 'acknowledging' : 'markRead', { name: label }),
  findable: (notice: MyNotice) => ({ label: notice.title, href: linkToNotice(notice) }),
  imagesOf: ({ content = '' }: MyNotice) => imageIdsIn(content),
  live: {
    '/user/queue/message'({ id, title, isUrgent, isReminder }) {
      const link = { label: myMessages.t('open'), to: linkToNotice({ id }) };
      notify(
        isUrgent ? 'warning' : 'info',
        myMessages.t(isReminder ? 'reminded' : 'arrived', { title }),
        link,
      );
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

/** All of the user's notices, in no order. Until the device has those, the latest that are unread. */
export function useReceivedNotices() {
  const unread = useUnreadNotices();
  return useAllRows<MyNotice>('my-notices').rows ?? unread.rows;
}

export const linkToNotice = ({ id }: Pick<MyNotice, 'id'>) => addressOf('/my-notice', { open: id });
