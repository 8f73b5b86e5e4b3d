import { reachability } from '@/api/client';
import { common } from '@/i18n/common';
import { device, outbox } from '@/offline/device';
import { mayBeApplied } from '@/offline/entry';
import { useSession } from '@/session/session';
import { signOut } from '@/session/sign-in';
import { countUnsent } from '@/sync/sync-kind';
import { ask } from '@/ui/ask';
import { hasUnsaved } from '@/ui/unsaved';
import { shellMessages } from './messages';

/** Says what signing out means for unsent work and for getting back in, then does it. */
export async function confirmSignOut() {
  const { t } = shellMessages;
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
