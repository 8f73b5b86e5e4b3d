import { Button, chakra, Flex, IconButton, Stack } from '@chakra-ui/react';
import { Bell as BellIcon } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isUrgent } from '#contract/notices';
import { errorText } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { addressOf, hrefOf } from '@/ui/address';
import { Skeleton } from '@/ui/placeholder';
import { Popover } from '@/ui/popover';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { dismiss, useNotes } from '@/ui/toast';
import { myMessages } from './collection-messages';
import { useMarkAllRead } from './mark-read';
import { linkToNotice, useUnreadNotices } from './queries';

const allNotices = addressOf('/my-notice');

/** Not every browser has a badge, and one that has may refuse it. */
const setAppBadge = (count: number) => void navigator.setAppBadge?.(count).catch(() => undefined);

const Entry = styled('a', {
  base: { display: 'block', px: '2.5', py: '2', borderRadius: 'sm', _hover: { bg: 'bg.muted' } },
});

/** The open list shows what has arrived, and on a small screen a notification of the same would lie over it. */
function Entries({ children }: { children: ReactNode }) {
  const notes = useNotes();
  useEffect(() => {
    for (const note of notes) if (note.link?.to.startsWith(allNotices)) dismiss(note);
  }, [notes]);
  return <ul>{children}</ul>;
}

export function Bell() {
  const t = useText(myMessages);
  const format = useFormat();
  const unread = useUnreadNotices();
  const markAll = useMarkAllRead();
  const count = unread.total;
  useEffect(() => {
    setAppBadge(count);
    return () => setAppBadge(0);
  }, [count]);

  const trigger = (
    <IconButton variant="ghost" aria-label={count > 0 ? t('bellUnread', { count }) : t('bell')}>
      <BellIcon />
      {count > 0 && (
        <chakra.span
          position="absolute"
          top="calc(50% - 1rem)"
          left="50%"
          minW="4"
          px="1"
          borderRadius="full"
          bg="danger.solid"
          color="white"
          fontSize="0.625rem"
          lineHeight="1rem"
        >
          {count > 99 ? '99+' : count}
        </chakra.span>
      )}
    </IconButton>
  );

  return (
    <Popover label={t('bell')} width="22rem" align="end" trigger={trigger}>
      {(close) => (
        <Stack gap="2">
          {unread.state === 'loading' && <Skeleton rows={2} />}
          {unread.state !== 'loading' && count === 0 && (
            <Muted p="2.5">{unread.state === 'ready' ? t('allRead') : errorText(unread.error)}</Muted>
          )}
          <Entries>
            {unread.rows.map((notice) => (
              <li key={notice.id}>
                <Entry href={hrefOf(linkToNotice(notice))} onClick={close}>
                  <chakra.p
                    fontWeight="medium"
                    overflowWrap="anywhere"
                    color={isUrgent(notice) ? 'danger.fg' : undefined}
                  >
                    {notice.title}
                  </chakra.p>
                  <Muted>{[notice.publisherName, format.dateTime(notice.publishTime)].join(' · ')}</Muted>
                </Entry>
              </li>
            ))}
          </Entries>
          <Flex justify="end" gap="2">
            {count > 0 && (
              <Button variant="ghost" {...markAll}>
                {t('markAll')}
              </Button>
            )}
            <Button asChild>
              <a href={hrefOf(allNotices)} onClick={close}>
                {t('viewAll')}
              </a>
            </Button>
          </Flex>
        </Stack>
      )}
    </Popover>
  );
}
