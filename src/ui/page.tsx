import { Box, chakra, Flex, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Muted } from './text';

interface Props {
  title: string;
  subtitle: ReactNode;
  actions?: ReactNode;
  /** On a phone the header bar already shows the title, and the room is better spent on content. */
  compact?: boolean;
  children: ReactNode;
}

/** A title, one muted line, the main actions, then the content. */
export function Page({ title, subtitle, actions, compact, children }: Props) {
  return (
    <Stack gap={{ base: '3', sm: '4' }} p={{ base: '3', sm: '6' }} position="relative">
      <Flex align="center" gap="2" srOnly={compact}>
        <Box flex="1" minW="0">
          <chakra.h1 fontSize="xl" fontWeight="semibold" letterSpacing="-0.02em" overflowWrap="anywhere">
            {title}
          </chakra.h1>
          <Muted fontSize="md">{subtitle}</Muted>
        </Box>
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}
