import { Box, chakra, Flex, Icon } from '@chakra-ui/react';
import { TriangleAlert } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { ackMessages } from './acknowledge';

const height = '3.5rem';

/** A notice's own drawer has the button, and needs no strip. */
const whileCovered = 'body:has([aria-modal=true]):not(:has([data-acknowledges]))';

const showing = {
  [`${whileCovered} &`]: { display: 'flex' },
  [`${whileCovered}:has(&) [data-scope=dialog][data-part=positioner]`]: { top: height },
  // They would lie on a drawer's Close button otherwise.
  [`${whileCovered}:has(&) [data-toasts]`]: { mt: height },
};

/**
 * Stands in for the banner while a drawer or a dialog covers it, which on a phone may be for as long as an inspection
 * takes. Those move down to make room. A screen reader is held within them, so it is not shown this.
 */
export function AboveDialogs({ title }: { title: string }) {
  const t = useText(ackMessages);
  return (
    <Flex
      aria-hidden
      data-above-dialogs
      display="none"
      position="fixed"
      top="0"
      insetX="0"
      zIndex="popover"
      h={`calc(${height} + env(safe-area-inset-top))`}
      pt="env(safe-area-inset-top)"
      px="4"
      align="center"
      gap="3"
      bg="danger.solid"
      pointerEvents="none"
      css={showing}
    >
      <Icon as={TriangleAlert} boxSize="6" />
      <Box minW="0" lineHeight="1.3">
        <chakra.p truncate fontSize="lg" fontWeight="semibold">
          {title}
        </chakra.p>
        <chakra.p truncate fontSize="sm">
          {t('covered')}
        </chakra.p>
      </Box>
    </Flex>
  );
}
