import { Box, chakra, IconButton } from '@chakra-ui/react';
import { Undo2 } from 'lucide-react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Entry } from '@/offline/entry';
import { Card, Muted } from '@/ui/text';
import type { Catalogue } from './catalogue';
import { ChangeDetails } from './change-details';
import { discardEntry } from './confirm-discard';
import { syncMessages } from './messages';

export function WaitingCard({
  entry,
  kinds,
  blocker,
}: {
  entry: Entry;
  kinds: Catalogue;
  blocker: Entry | undefined;
}) {
  const t = useText(syncMessages);
  const format = useFormat();
  const change = kinds.headline(entry);
  const neverSent = entry.attemptedAt === undefined;

  return (
    <Card display="flex" alignItems="center" gap="2" py="3">
      <Box flex="1" minW="0">
        <chakra.h4 fontWeight="medium" overflowWrap="anywhere">
          {change}
        </chakra.h4>
        <ChangeDetails collection={kinds.collectionOf(entry)} entry={entry} />
        <Muted fontSize="xs" mt="1">
          {format.moment(entry.madeAt)}
          {!neverSent && !blocker && ` · ${t('awaitingAnswer')}`}
        </Muted>
        {blocker && <Muted color="warning.fg">{t('waitsFor', { change: kinds.headline(blocker) })}</Muted>}
      </Box>
      {neverSent && (
        <IconButton
          variant="ghost"
          aria-label={t('undo', { change })}
          title={t('undo', { change })}
          onClick={() => void discardEntry(entry, kinds)}
        >
          <Undo2 />
        </IconButton>
      )}
    </Card>
  );
}
