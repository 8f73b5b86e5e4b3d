import { isSharedDevice } from '@/api/own-storage';
import { useText } from '@/i18n/messages';
import type { OtherOwner } from '@/offline/outbox/outbox';
import { Card, Muted } from '@/ui/text';
import { syncMessages } from './messages';

/** Whose changes wait on this device besides the user's own, and how many. Never what they are. */
export function OthersChanges({ others }: { others: readonly OtherOwner[] }) {
  const t = useText(syncMessages);
  return (
    <Card display="flex" flexDirection="column" gap="1" overflowWrap="anywhere">
      <ul>
        {others.map(({ owner, name = t('someoneElse'), count }) => (
          <li key={owner}>{t('othersCount', { name, count })}</li>
        ))}
      </ul>
      <Muted>{t(isSharedDevice() ? 'othersCarried' : 'othersHint')}</Muted>
    </Card>
  );
}
