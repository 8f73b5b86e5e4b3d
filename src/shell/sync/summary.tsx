import { Box, Button, chakra, Flex } from '@chakra-ui/react';
import { RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useDevice } from '@/offline/react';
import { tryNow } from '@/sync/lifecycle';
import { usePresence } from '@/sync/refresh/live';
import { useSyncStatus } from '@/sync/status/sync-status';
import { Muted } from '@/ui/text';
import { statusMessages } from './status-messages';

/** The top of the sync panel: the pill's state, what it means, and a button to sync at once. */
export function Summary() {
  const t = useText(statusMessages);
  const format = useFormat();
  const { kind, label, offlineSince, trouble, obstacle, unsent, queuesWrites } = useSyncStatus();
  const isPolling = usePresence(
    ({ state }) => state === 'waiting' || state === 'resting' || state === 'refused',
  );
  const hasLost = useDevice(({ lost }) => lost > 0);
  const [trying, setTrying] = useState(false);

  function hint() {
    if (offlineSince !== null) return t(queuesWrites ? 'offlineHint' : 'readOnlyHint');
    if (hasLost) return t('lostHint');
    if (kind === 'stalled') return t(`${obstacle ?? 'databaseAway'}Hint`);
    if (kind === 'syncing' && unsent > 1) return t('sendingHint', { left: format.number(unsent) });
    if (kind === 'synced' && isPolling) return t('pollingHint');
    return t(kind === 'behind' ? `${trouble ?? 'server'}Hint` : `${kind}Hint`);
  }

  async function attempt() {
    setTrying(true);
    await tryNow();
    setTrying(false);
  }

  return (
    <Flex align="center" gap="3">
      <Box flex="1">
        <chakra.p fontWeight="semibold">
          {offlineSince === null ? label : t('offlineSince', { time: format.moment(offlineSince) })}
        </chakra.p>
        <Muted>{hint()}</Muted>
      </Box>
      <Button
        aria-busy={trying}
        css={trying ? { '& svg': { animation: 'spin 1s linear infinite' } } : undefined}
        onClick={() => void attempt()}
      >
        <RefreshCw />
        {t('tryNow')}
      </Button>
    </Flex>
  );
}
