import { type Notice, noticeApi, targets } from '#contract/notices';
import type { ActionOptions } from '@/actions/action';
import { actionOn } from '@/actions/action-text';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { isOffered, takesBody } from '@/api/features';
import { formFrom } from '@/manage/collection';
import { refreshSnapshot, reloadAfter } from '@/sync/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { notices } from './queries';

const { t } = messages;

/** Of a published notice, how many have it; of any other, whom it is meant for. */
export function audienceOf({ targetType, targetUserIds, recipientCount }: Notice) {
  // Another server's rows do not say who was chosen.
  const isChosen = targetType === targets.chosen && Array.isArray(targetUserIds);
  if (typeof recipientCount === 'number')
    return t(isChosen ? 'people' : 'everyoneOf', { count: recipientCount });
  return isChosen ? t('chosenPeople', { count: targetUserIds.length }) : t(`target${targetType}`);
}

/** Only the server can count them: it depends on who publishes, and on who is active now. */
async function reachOf(notice: Notice, options: ActionOptions) {
  if (!isOffered(noticeApi.audience)) return audienceOf(notice);
  const { count } = await call(noticeApi.audience, { params: { id: notice.id } }, options);
  const chosen = notice.targetUserIds.length;
  return count < chosen ? t('reachSome', { count, chosen }) : t(`reach${notice.targetType}`, { count });
}

/** Asks first. A notice that a colleague has changed since it was shown here is not published. */
export async function confirmAndRun(action: 'publish' | 'revoke', notice: Notice) {
  const name = actionOn(t(action), notice.title);
  const to = action === 'publish' ? await runAction(name, (options) => reachOf(notice, options)) : '';
  if (to === undefined) return;
  const answer = await ask({
    title: t(`${action}Title`, { name: notice.title }),
    body: t(`${action}Body`, { to }),
    answers: [{ value: action, label: t(action), danger: action === 'revoke' }],
  });
  if (!answer) return;

  const params = { id: notice.id };
  const body = takesBody(noticeApi.publish) ? { base: formFrom(notices, notice) } : undefined;
  await runAction(name, async (options) => {
    if (action === 'publish') await call(noticeApi.publish, { params, body }, options);
    else await call(noticeApi.revoke, { params }, options);
    toast('success', t(`${action}Done`));
  });
  for (const resource of ['notices', 'my-notices']) {
    refreshSnapshot(resource);
    void reloadAfter({ resource, context: {} });
  }
}
