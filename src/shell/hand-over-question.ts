import { defineMessages } from '@/i18n/messages';
import { device } from '@/offline/device';
import { leaveDevice } from '@/session/shared/switch-mode';
import { lockDevice } from '@/session/shared/unlocked';
import { countUnsent } from '@/sync/status/sync-kind';
import { ask } from '@/ui/ask';

const { t } = defineMessages('hand-over', {
  title: ['Hand over this shared device?', '交接这台共用设备？'],
  body: [
    'Switch user, and your PIN lets you back in, even with no signal.',
    '切换用户后，即使没有信号，你也可以凭 PIN 再次进入。',
  ],
  unsent: [
    [
      'Your 1 unsent change goes when the device next has a signal, whoever is using it.',
      'Your {{count}} unsent changes go when the device next has a signal, whoever is using it.',
    ],
    '你有 {{count}} 项更改未发送。设备恢复信号后，无论谁在使用，都会自动发送。',
  ],
  leaving: [
    'If you remove yourself, your drafts here are deleted, and to come back you must sign in again, with a signal.',
    '如果将自己移出，你在本机的草稿将被删除，再次使用需要联网并重新登录。',
  ],
  leave: ['Remove me', '将我移出'],
  switchUser: ['Switch user', '切换用户'],
});

/** What signing out means on a shared device. Someone with unsent work stays on it, or nobody could carry that in. */
export async function askAndHandOver() {
  const count = countUnsent(device.getState());
  const hasWork = count + device.getState().lost > 0;
  const answer = await ask({
    title: t('title'),
    body: [t('body'), count > 0 && t('unsent', { count }), !hasWork && t('leaving')]
      .filter(Boolean)
      .join(' '),
    answers: [
      ...(hasWork ? [] : [{ value: 'leave', label: t('leave'), danger: true }]),
      { value: 'switch', label: t('switchUser') },
    ],
  });
  if (answer === 'leave') await leaveDevice();
  if (answer === 'switch') await lockDevice({ isSwitch: true });
}
