import { Box, chakra, Flex, Stack } from '@chakra-ui/react';
import { MessageSquareOff } from 'lucide-react';
import { chatApi } from '#contract/chat';
import { isOffered } from '@/api/features';
import { useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { onLowScreen, useIsWide } from '@/preferences/screen';
import { useCan } from '@/session/can';
import { useIsTitleInHeader } from '@/ui/header-title';
import { Placeholder } from '@/ui/placeholder';
import { useTab } from '@/ui/tab';
import { Muted } from '@/ui/text';
import { Conversation } from './conversation';
import { messages } from './messages';
import { OnlineButton, OnlinePanel } from './online';

/** A phone on its side has no height to spare for margins and a title. */
const whenLow = { [onLowScreen]: { gap: '0', pt: '0', pb: '2', '& h1': { srOnly: true } } };

export function ChatPage() {
  const t = useText(messages);
  const { title } = useTab();
  const offline = useIsOffline();
  const wide = useIsWide();
  const isInHeader = useIsTitleInHeader();
  const can = useCan();
  if (!can(chatApi.history))
    return (
      <Placeholder
        icon={MessageSquareOff}
        heading="h1"
        title={t(isOffered(chatApi.history) ? 'notMember' : 'noRoom')}
      />
    );

  // Unlike other pages it fills its pane, so that only the messages scroll.
  return (
    <Stack h="full" minH="16rem" gap={{ base: '0', sm: '4' }} p={{ base: '0', sm: '6' }} css={whenLow}>
      <Flex align="center" gap="2" ps={{ base: '3', sm: '0' }} borderBottomWidth={{ base: '1px', sm: '0' }}>
        <Box flex="1" minW="0">
          <chakra.h1 fontSize="xl" fontWeight="semibold" letterSpacing="-0.02em" srOnly={isInHeader}>
            {title}
          </chakra.h1>
          <Muted fontSize={{ base: 'xs', sm: 'md' }}>{t(offline ? 'subtitleOffline' : 'subtitle')}</Muted>
        </Box>
        {!wide && <OnlineButton />}
      </Flex>
      <Flex flex="1" minH="0" gap="4">
        <Stack
          flex="1"
          minW="0"
          gap="0"
          borderWidth={{ base: '0', sm: '1px' }}
          borderRadius="md"
          overflow="hidden"
        >
          <Conversation />
        </Stack>
        {wide && <OnlinePanel />}
      </Flex>
    </Stack>
  );
}
