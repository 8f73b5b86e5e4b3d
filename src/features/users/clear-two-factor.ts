import { twoFactorApi } from '#contract/two-factor';
import type { User } from '#contract/users';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { refreshSnapshot, reloadAfter } from '@/sync/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';

/** For a user who has lost both their authenticator and their recovery codes. */
export async function confirmClearTwoFactor({ id, nickname }: User) {
  const { t } = messages;
  const answer = await ask({
    title: t('clearTitle', { name: nickname }),
    body: t('clearBody'),
    answers: [{ value: 'clear', label: t('turnOff'), danger: true }],
  });
  if (!answer) return;
  await runAction(t('clearTwoFactor'), async (options) => {
    await call(twoFactorApi.clear, { params: { id } }, options);
    toast('success', t('cleared'));
  });
  refreshSnapshot('users');
  await reloadAfter({ resource: 'users', context: {} });
}
