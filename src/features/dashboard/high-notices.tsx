import { Box, chakra, Icon, Stack } from '@chakra-ui/react';
import { ChevronRight, TriangleAlert } from 'lucide-react';
import { highLevel } from '#contract/notices';
import { linkToNotice, useReceivedNotices } from '@/features/notices/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { hrefOf } from '@/ui/address';
import { styled } from '@/ui/styled';
import { messages } from './messages';

/** The rest come up as these are read. */
const shown = 3;

const Strip = styled('a', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '3',
    minH: '14',
    px: '4',
    py: '2',
    borderWidth: '1px',
    borderColor: 'danger.fg',
    borderRadius: 'md',
    bg: 'danger.subtle',
    color: 'danger.fg',
    overflowWrap: 'anywhere',
    _hover: { textDecoration: 'underline' },
  },
});

/** The latest unread notices of the high level. One that requires acknowledgement has the banner instead. */
export function HighNotices() {
  const t = useText(messages);
  const format = useFormat();
  const notices = useReceivedNotices()
    .filter(({ level, isRead, requiresAck }) => level === highLevel && !isRead && !requiresAck)
    .toSorted((a, b) => Date.parse(b.publishTime ?? '') - Date.parse(a.publishTime ?? ''));
  if (notices.length === 0) return null;
  return (
    <Stack as="section" aria-label={t('highNotices')} gap="2">
      {notices.slice(0, shown).map((notice) => (
        <Strip key={notice.id} href={hrefOf(linkToNotice(notice))}>
          <Icon as={TriangleAlert} boxSize="5" />
          <Box flex="1" minW="0">
            <chakra.p fontSize="lg" fontWeight="semibold">
              {notice.title}
            </chakra.p>
            <chakra.p fontSize="sm">
              {[notice.publisherName, format.dateTime(notice.publishTime)].filter(Boolean).join(' · ')}
            </chakra.p>
          </Box>
          <ChevronRight />
        </Strip>
      ))}
    </Stack>
  );
}
