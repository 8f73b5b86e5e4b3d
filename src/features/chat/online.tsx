import { Box, Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Users } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { chatApi } from '#contract/chat';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { useMe } from '@/session/session';
import { UserAvatar } from '@/sync/images/user-avatar';
import { usePresence } from '@/sync/refresh/live';
import { Popover } from '@/ui/popover';
import { Card, Muted } from '@/ui/text';
import { messages } from './messages';

/** At the start of a shift people arrive by the second, and every open room would ask each time. */
const askGapMs = 3000;

/** Who is in the room; nothing while that cannot be known. */
function useOnline() {
  const heardAt = usePresence((presence) => presence.heardAt);
  const { data, refetch, isFetching } = useQuery({
    queryKey: ['presence'],
    enabled: false,
    async queryFn({ signal }) {
      const askedAt = performance.now();
      return { ...(await call(chatApi.online, {}, { signal })), askedAt };
    },
  });
  const askedAt = useRef(-Infinity);

  useEffect(() => {
    if (heardAt === null || isFetching || heardAt < (data?.askedAt ?? 0)) return undefined;
    function ask() {
      askedAt.current = performance.now();
      void refetch();
    }
    const timer = setTimeout(ask, askedAt.current + askGapMs - performance.now());
    return () => clearTimeout(timer);
  }, [heardAt, isFetching, data, refetch]);

  return heardAt === null ? undefined : data;
}

function People({ online }: { online: ReturnType<typeof useOnline> }) {
  const t = useText(messages);
  const { userId } = useMe();
  if (!online) return <Muted>{t('onlineHint')}</Muted>;
  const unlisted = online.total - online.list.length;
  return (
    <Stack as="ul" gap="2">
      {online.list.map(({ id, nickname, avatar }) => (
        <Flex as="li" key={id} align="center" gap="2.5">
          <UserAvatar user={{ nickname, avatar }} />
          <chakra.span truncate>{nickname}</chakra.span>
          {id === userId && (
            <Muted as="span" flexShrink="0">
              {t('you')}
            </Muted>
          )}
        </Flex>
      ))}
      {unlisted > 0 && <Muted as="li">{t('others', { count: unlisted })}</Muted>}
    </Stack>
  );
}

export function OnlinePanel() {
  const t = useText(messages);
  const online = useOnline();
  return (
    <Card as="section" aria-label={t('online')} tabIndex={0} w="15rem" flexShrink="0" overflowY="auto">
      <Flex as="h2" align="center" gap="2" mb="3" fontWeight="medium">
        <Box boxSize="2" borderRadius="full" bg={online ? 'success.fg' : 'border.emphasized'} />
        {online ? t('onlineCount', { count: online.total }) : t('onlineUnknown')}
      </Flex>
      <People online={online} />
    </Card>
  );
}

/** Where there is no room for the panel. */
export function OnlineButton() {
  const t = useText(messages);
  const online = useOnline();
  const trigger = (
    <Button variant="ghost">
      <Users />
      {online ? t('onlineCount', { count: online.total }) : t('onlineUnknown')}
    </Button>
  );
  return (
    <Popover label={t('online')} width="16rem" align="end" trigger={trigger}>
      {() => (
        <Box tabIndex={0} maxH="60dvh" overflowY="auto">
          <People online={online} />
        </Box>
      )}
    </Popover>
  );
}
