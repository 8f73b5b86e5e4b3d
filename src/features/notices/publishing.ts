import { type Notice, noticeApi, targets } from '#contract/notices';
import { call } from '@/api/client';
import { serverHas } from '@/api/features';
import { formFrom } from '@/manage/collection';
import { refreshSnapshot } from '@/offline/device';
import { showError } from '@/session/error-text';
import { reloadAfter } from '@/session/freshness';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { notices } from './queries';

const { t } = messages;

export const audienceOf = ({ targetType, targetUserIds }: Notice) =>
  targetType === targets.chosen && serverHas('full-rows')
    ? t('people', { count: targetUserIds.length })
    : t(`target${targetType}`);

/** Only the server can count them: it depends on who publishes, and on who is active now. */
async function reachOf(notice: Notice) {
  if (!serverHas('notice-details')) return audienceOf(notice);
  const { count } = await call(noticeApi.audience, { params: { id: notice.id } });
  return t(`reach${notice.targetType}`, { count });
}

/** Asks first. A notice that a colleague has changed since it was shown here is not published. */
export async function confirmAndRun(action: 'publish' | 'revoke', notice: Notice) {
  const to = action === 'publish' ? await reachOf(notice) : '';
  const answer = await ask({
    title: t(`${action}Title`, { name: notice.title }),
    body: t(`${action}Body`, { to }),
    answers: [{ value: action, label: t(action), danger: action === 'revoke' }],
  });
  if (!answer) return;

  const params = { id: notice.id };
  const body = serverHas('queued-writes') ? { base: formFrom(notices, notice) } : undefined;
  const running =
    action === 'publish' ? call(noticeApi.publish, { params, body }) : call(noticeApi.revoke, { params });
  await running.then(() => toast('success', t(`${action}Done`)), showError);
  for (const resource of ['notices', 'my-notices']) {
    refreshSnapshot(resource);
    void reloadAfter({ resource, context: {} });
  }
}
