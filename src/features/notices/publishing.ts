import { type Notice, noticeApi, targets } from '#contract/notices';
import type { ActionOptions } from '@/actions/action';
import { actionOn } from '@/actions/action-text';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { isOffered, takesBody } from '@/api/features';
import { useFormat } from '@/i18n/format';
import { formFrom } from '@/manage/collection';
import { refreshSnapshot, reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { notices, useGroups } from './queries';

const { t } = messages;

/** A notice to many departments is known by the first few. */
const namesShown = 3;

/** Returns the functions that say whom a notice is for. */
export function useAudience() {
  const { departmentName, roleName } = useGroups();
  const { list } = useFormat();

  /** Nothing unless it names a department or a role. A row that a device has kept from release 2.0.0 lacks both. */
  function groupsOf(notice: Notice) {
    const { targetDeptIds, targetRoleIds, targetUserIds } = formFrom(notices, notice);
    const groups = [...targetDeptIds.map(departmentName), ...targetRoleIds.map(roleName)];
    if (notice.targetType !== targets.chosen || groups.length === 0) return undefined;
    const people = targetUserIds.length > 0 ? [t('people', { count: targetUserIds.length })] : [];
    const names = list([...groups.slice(0, namesShown), ...people]);
    return groups.length > namesShown
      ? t('groupsAndMore', { names, count: groups.length - namesShown })
      : names;
  }

  /** Whom it is meant for and, while it is published, how many have it. */
  function audienceOf(notice: Notice) {
    const { targetType, targetUserIds, recipientCount: count } = notice;
    const groups = groupsOf(notice);
    // Another server's rows do not say who was chosen.
    const isChosen = targetType === targets.chosen && Array.isArray(targetUserIds);
    if (typeof count === 'number')
      return groups ? t('reached', { to: groups, count }) : t(isChosen ? 'people' : 'everyoneOf', { count });
    if (groups) return groups;
    return isChosen
      ? t('chosenPeople', { count: targetUserIds.length })
      : t(targetType === targets.chosen ? 'targetUserIds' : 'target1');
  }

  return { groupsOf, audienceOf };
}

type Audience = ReturnType<typeof useAudience>;

/** Only the server can count them: it depends on who publishes, and on who is active now. */
async function publishBody(notice: Notice, { groupsOf, audienceOf }: Audience, options: ActionOptions) {
  if (!isOffered(noticeApi.audience)) return t('publishBody', { to: audienceOf(notice) });
  const { count, deleted } = await call(noticeApi.audience, { params: { id: notice.id } }, options);
  const [groups, chosen] = [groupsOf(notice), notice.targetUserIds.length];
  const people =
    count < chosen ? t('reachSome', { count, chosen }) : t(`reach${notice.targetType}`, { count });
  return [
    t('publishBody', { to: groups ? t('reachGroups', { count, to: groups }) : people }),
    deleted && t('someDeleted', { count: deleted }),
    notice.requiresAck && t('mustAcknowledge'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Asks first. A notice that a colleague has changed since it was shown here is not published. */
export async function confirmAndRun(action: 'publish' | 'revoke', notice: Notice, audience: Audience) {
  const name = actionOn(t(action), notice.title);
  const question =
    action === 'publish'
      ? await runAction(name, (options) => publishBody(notice, audience, options))
      : t(notice.requiresAck ? 'revokeAckBody' : 'revokeBody');
  if (question === undefined) return;
  const answer = await ask({
    title: t(`${action}Title`, { name: notice.title }),
    body: question,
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
