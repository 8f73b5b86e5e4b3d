import { Box, chakra, Flex, IconButton, Button, Stack, type SystemStyleObject } from '@chakra-ui/react';
import { Languages, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { setPreference, usePreferences } from '@/preferences/preferences';
import { Brand } from './brand';
import { Muted } from './text';
import { useStrayClickGuard } from './use-stray-click-guard';

const messages = defineMessages('entrance', {
  headline: ['Run the back office from anywhere.', '随时随地，管好后台。'],
  promise: ['Works without a signal. Syncs when you are back.', '没有信号也能用，联网后自动同步。'],
});

const themeCycle = {
  auto: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'auto' },
} as const;

function Switches() {
  const t = useText(common);
  const { language, theme } = usePreferences();
  const { icon: ThemeIcon, next } = themeCycle[theme];
  const themeLabel = `${t('theme')}: ${t(theme)}`;
  const other = language === 'en' ? 'zh-cn' : 'en';
  return (
    <Flex gap="1" ms="auto">
      <Button variant="ghost" lang={other} onClick={() => setPreference('language', other)}>
        <Languages />
        {other === 'en' ? 'English' : '中文'}
      </Button>
      <IconButton
        variant="ghost"
        aria-label={themeLabel}
        title={themeLabel}
        onClick={() => setPreference('theme', next)}
      >
        <ThemeIcon />
      </IconButton>
    </Flex>
  );
}

const rings =
  'repeating-radial-gradient(circle at 85% 18%, transparent 0 54px, rgb(255 255 255 / 0.07) 55px, transparent 56px)';

/** The frame of the screens that come before the console: signing in, choosing a first password, unlocking. */
export function Entrance({
  title,
  subtitle,
  css,
  children,
}: {
  title: string;
  subtitle: string;
  /** For the column that holds the title and the children. */
  css?: SystemStyleObject;
  children: ReactNode;
}) {
  const t = useText(messages);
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
        <Brand />
        <Box>
          <chakra.p
            maxW="24rem"
            fontSize="2.25rem"
            fontWeight="semibold"
            lineHeight="1.2"
            letterSpacing="-0.02em"
          >
            {t('headline')}
          </chakra.p>
          <chakra.p mt="4" fontSize="lg" opacity="0.85">
            {t('promise')}
          </chakra.p>
        </Box>
        <chakra.p fontSize="sm" opacity="0.85">
          {__VERSION__}
        </chakra.p>
      </Stack>
      <Stack as="main" flex="1" minW="0" p="4" pt="max(1rem, env(safe-area-inset-top))">
        <Flex align="center">
          <Brand hideFrom="lg" />
          <Switches />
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
