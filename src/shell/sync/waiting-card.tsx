import { Box, chakra, Flex, IconButton } from '@chakra-ui/react';
import { Undo2 } from 'lucide-react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { awaitsAnswer, type Entry } from '@/offline/outbox/entry';
import { timeOf } from '@/offline/outbox/made-at';
import { Card, Muted } from '@/ui/text';
import type { Catalogue } from './catalogue';
import { ChangeDetails } from './change-details';
import { discardEntry } from './confirm-discard';
import { syncMessages } from './messages';

interface Props {
  kinds: Catalogue;
  /** The parked entry that each waiting one is held up by, if any. */
  blockers: ReadonlyMap<Entry, Entry | undefined>;
}

/** One queued change, within its record's card. The first names the record. */
export function WaitingChange({
  entry,
  kinds,
  blockers,
  isFirst,
}: Props & { entry: Entry; isFirst?: boolean }) {
  const t = useText(syncMessages);
  const format = useFormat();
  const change = kinds.headline(entry);
  const blocker = blockers.get(entry);

  return (
    <Flex align="center" gap="2" {...(!isFirst && { pt: '2', borderTopWidth: '1px' })}>
      <Box flex="1" minW="0">
        {isFirst ? (
          <chakra.h4 fontWeight="medium" overflowWrap="anywhere">
            {change}
          </chakra.h4>
        ) : (
          <chakra.p overflowWrap="anywhere">{t('later', { change })}</chakra.p>
        )}
        <ChangeDetails collection={kinds.collectionOf(entry)} entry={entry} />
        <Muted fontSize="xs" mt="1">
          {format.moment(timeOf(entry))}
          {awaitsAnswer(entry) && !blocker && ` · ${t('awaitingAnswer')}`}
        </Muted>
        {blocker && isFirst && (
          <Muted color="warning.fg">{t('waitsFor', { change: kinds.headline(blocker) })}</Muted>
        )}
      </Box>
      {!awaitsAnswer(entry) && !entry.isFinal && (
        <IconButton
          variant="ghost"
          aria-label={t('undo', { change })}
          title={t('undo', { change })}
          onClick={() => void discardEntry(entry, kinds)}
        >
          <Undo2 />
        </IconButton>
      )}
    </Flex>
  );
}

/** The queued changes to one record, in the order in which they will go. */
export function WaitingCard({ chain, ...props }: Props & { chain: readonly Entry[] }) {
  return (
    <Card display="flex" flexDirection="column" gap="2" py="3">
      {chain.map((entry, at) => (
        <WaitingChange key={entry.key} entry={entry} isFirst={at === 0} {...props} />
      ))}
    </Card>
  );
}
