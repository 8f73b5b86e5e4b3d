import { Box, chakra, Flex, Stack, type SystemStyleObject } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Muted } from './text';
import { useStrayClickGuard } from './use-stray-click-guard';

/** English, then Chinese. */
export const slogan = {
  headline: ['Run the back office from anywhere.', '随时随地，管好后台。'],
  promise: ['Works without a signal. Syncs when you are back.', '没有信号也能用，联网后自动同步。'],
} as const;

const rings =
  'repeating-radial-gradient(circle at 85% 18%, transparent 0 54px, rgb(255 255 255 / 0.07) 55px, transparent 56px)';

export interface EntranceProps {
  title: string;
  subtitle: string;
  /** For the column that holds the title and the children. */
  css?: SystemStyleObject;
  children: ReactNode;
}

interface Props extends EntranceProps {
  brand: ReactNode;
  switches?: ReactNode;
  headline: string;
  promise: string;
}

/** The layout of an `Entrance`. It reads nothing from the browser, so the build can draw it too. */
export function EntranceFrame({ brand, switches, headline, promise, title, subtitle, css, children }: Props) {
  const dropStrayClick = useStrayClickGuard();
  return (
    <Flex minH="100dvh" onClickCapture={dropStrayClick}>
      <Stack
        as="aside"
        hideBelow="lg"
        justify="space-between"
        w="46%"
        p="10"
        color="white"
        bgColor="primary.solid"
        bgImage={`${rings}, linear-gradient(160deg, rgb(0 0 0 / 0.25), rgb(0 0 0 / 0.7))`}
      >
        {brand}
        <Box>
          <chakra.p
            maxW="24rem"
            fontSize="2.25rem"
            fontWeight="semibold"
            lineHeight="1.2"
            letterSpacing="-0.02em"
          >
            {headline}
          </chakra.p>
          <chakra.p mt="4" fontSize="lg" opacity="0.85">
            {promise}
          </chakra.p>
        </Box>
        <chakra.p fontSize="sm" opacity="0.85">
          {__VERSION__}
        </chakra.p>
      </Stack>
      <Stack as="main" flex="1" minW="0" p="4" pt="max(1rem, env(safe-area-inset-top))">
        <Flex align="center" minH="control">
          <Box hideFrom="lg" minW="0">
            {brand}
          </Box>
          {switches}
        </Flex>
        {/* Not centred: a message that came or went below would move what a finger is about to tap. */}
        <Stack
          gap="5"
          w="full"
          maxW="22rem"
          mx="auto"
          pt="max(1.5rem, 50svh - 20rem)"
          pb="16"
          css={{ '--control': '2.75rem', ...css }}
        >
          <div>
            <chakra.h1 fontSize="2xl" fontWeight="semibold" letterSpacing="-0.02em">
              {title}
            </chakra.h1>
            <Muted fontSize="md">{subtitle}</Muted>
          </div>
          {children}
        </Stack>
      </Stack>
    </Flex>
  );
}
