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
      <Flex
        align="center"
        wrap="wrap"
        columnGap="2"
        rowGap={{ base: '2', sm: '0.5' }}
        srOnly={compact && isInHeader ? true : undefined}
      >
        {/* On a tablet the muted line goes under the actions, which then fit beside the title. */}
        <Box display={{ sm: 'contents', xl: 'block' }} flex="1 1 14rem" minW="0">
          <chakra.h1
            flex="auto"
            fontSize="xl"
            fontWeight="semibold"
            letterSpacing="-0.02em"
            overflowWrap="anywhere"
          >
            {title}
          </chakra.h1>
          <chakra.p
            order="1"
            w="full"
            color="fg.muted"
            overflowWrap="anywhere"
            srOnly={compact ? true : undefined}
          >
            {subtitle}
          </chakra.p>
        </Box>
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}
