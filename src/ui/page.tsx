import { Box, chakra, Flex, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useIsTitleInHeader } from './header-title';

interface Props {
  title: string;
  subtitle: ReactNode;
  actions?: ReactNode;
  /** On a phone the room is better spent on content: only a title that the header bar cannot hold is shown. */
  compact?: boolean;
  children: ReactNode;
}

/** A title, one muted line, the main actions, then the content. */
export function Page({ title, subtitle, actions, compact, children }: Props) {
  const isInHeader = useIsTitleInHeader();
  return (
    <Stack gap={{ base: '3', sm: '4' }} p={{ base: '3', sm: '6' }} position="relative">
      <Flex align="center" wrap="wrap" gap="2" srOnly={compact && isInHeader ? true : undefined}>
        <Box flex="1 1 14rem" minW="0">
          <chakra.h1 fontSize="xl" fontWeight="semibold" letterSpacing="-0.02em" overflowWrap="anywhere">
            {title}
          </chakra.h1>
          <chakra.p color="fg.muted" overflowWrap="anywhere" srOnly={compact ? true : undefined}>
            {subtitle}
          </chakra.p>
        </Box>
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}
