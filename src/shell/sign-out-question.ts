import { reachability } from '@/api/client';
import { common } from '@/i18n/common';
import { extendMessages } from '@/i18n/messages';
import { device, outbox } from '@/offline/device';
import { mayBeApplied } from '@/offline/outbox/entry';
import { useSession } from '@/session/session';
import { signOut } from '@/session/sign-in';
import { countUnsent } from '@/sync/status/sync-kind';
import { ask } from '@/ui/ask';
import { hasUnsaved } from '@/ui/unsaved';
import { shellMessages } from './messages';

const { t } = extendMessages(shellMessages, {
  signOutTitle: ['Sign out?', '确定退出登录？'],
  signOutBody: ['You will be signed out in every tab of this browser.', '此浏览器的所有标签页都将退出登录。'],
  signOutOffline: [
    'You are offline. Signing in again needs a connection.',
    '当前处于离线状态，再次登录需要联网。',
  ],
  signOutUnanswered: [
    [
      '1 change was sent, but no answer came. It stays on this device, and is confirmed when you next sign in here.',
      '{{count}} changes were sent, but no answer came. They stay on this device, and are confirmed when you next sign in here.',
    ],
    '{{count}} 项更改已发出，但尚未收到答复。它们会保留在本机，并在你下次登录本机时确认。',
  ],
  signOutUnsent: [
    [
      '1 change has not been sent. If you keep it, it stays on this device and is sent when you next sign in here.',
      '{{count}} changes have not been sent. If you keep them, they stay on this device and are sent when you next sign in here.',
    ],
    '还有 {{count}} 项更改未发送。选择保留后，它们会留在本机，并在你下次在此登录时发送。',
  ],
  keepAndSignOut: ['Keep and sign out', '保留并退出'],
  discardAndSignOut: ['Discard and sign out', '放弃并退出'],
});

/** Says what signing out means for unsent work and for getting back in, then does it. */
export async function askAndSignOut() {
  const { userId } = useSession.getState().me;
  const { entries, files } = device.getState();
  const unanswered = entries.filter(mayBeApplied).length;
  const count = countUnsent({ entries, files }) - unanswered;
  const answer = await ask({
    title: t('signOutTitle'),
    body: [
      count > 0 ? t('signOutUnsent', { count }) : t('signOutBody'),
      unanswered > 0 && t('signOutUnanswered', { count: unanswered }),
      hasUnsaved() && common.t('unsavedBody'),
      reachability.isOffline() && t('signOutOffline'),
    ]
      .filter(Boolean)
      .join(' '),
    answers:
      count > 0
        ? [
            { value: 'discard', label: t('discardAndSignOut'), danger: true },
            { value: 'keep', label: t('keepAndSignOut') },
          ]
        : [{ value: 'keep', label: t('signOut') }],
  });
  if (answer === 'discard') await outbox.discardAll(userId);
  if (answer === 'discard' && files.length > 0)
    await (await import('@/sync/files/own-files')).discardFilesOf(userId);
  if (answer) await signOut();
}
