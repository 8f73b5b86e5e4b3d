import { twoFactorApi } from '#contract/two-factor';
import type { User } from '#contract/users';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { extendMessages } from '@/i18n/messages';
import { refreshSnapshot, reloadAfter } from '@/sync/refresh/when-to-refresh';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { messages } from './messages';

const { t } = extendMessages(messages, {
  clearTitle: ['Turn off two-factor sign-in for {{name}}?', '关闭 {{name}} 的两步验证？'],
  clearBody: [
    'They will sign in without a code, and set it up again if a role requires it. Make sure that it is really they who ask.',
    '关闭后，对方登录时无需验证码；若其角色要求开启，则需重新设置。请先确认是其本人提出的请求。',
  ],
  turnOff: ['Turn off', '关闭两步验证'],
  cleared: ['Two-factor sign-in is off', '两步验证已关闭'],
});

/** For a user who has lost both their authenticator and their recovery codes. */
export async function confirmClearTwoFactor({ id, nickname }: User) {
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
