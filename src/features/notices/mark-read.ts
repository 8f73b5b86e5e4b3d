import { type MyNotice, myNoticeApi } from '#contract/notices';
import { showError } from '@/actions/error-text';
import { runAction } from '@/actions/run-action';
import { toRequest } from '@/api/request';
import { common } from '@/i18n/common';
import { currentLanguage, useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { syncer } from '@/offline/device';
import { useAllRows } from '@/offline/list-hooks';
import type { Change } from '@/offline/outbox/entry';
import { useIsOffline } from '@/offline/react';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { myMessages } from './collection-messages';
import { inbox } from './inbox';

/** It names the publication that the user had, so that however late it is sent, it covers no other. */
export function marking({ id, title, publishTime }: MyNotice): Change {
  const { method, path } = toRequest(myNoticeApi.markRead, { params: { ids: id } });
  return {
    resource: 'my-notices',
    recordId: id,
    action: 'update',
    method,
    path,
    body: { isRead: 1, publishTime, base: { isRead: 0, publishTime } },
    context: {},
    label: title,
    needs: [],
    language: currentLanguage(),
  };
}

export const reloadMyNotices = () => reloadAfter({ resource: 'my-notices', context: {} });

export async function markRead(notices: readonly MyNotice[]) {
  const unread = notices.filter(({ isRead }) => !isRead);
  if (unread.length > 0) await syncer().submit(unread.map(marking));
}

/** The props of the button that marks every notice read. */
export function useMarkAllRead() {
  const t = useText(common);
  const held = useAllRows<MyNotice>('my-notices').rows;
  const offline = useIsOffline();

  async function markAll() {
    const unread =
      held ??
      (await runAction(myMessages.t('markAll'), async (options) => {
        const left = await inbox().beginMarkingAll(options);
        if (left.length === 0) void reloadMyNotices();
        return left;
      }));
    await markRead(unread ?? []);
  }
  return {
    onClick: () => void markAll().catch(showError),
    ...disabledBy(offline && !held && t('needsConnection')),
  };
}
