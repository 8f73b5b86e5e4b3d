import { Button, Flex, IconButton } from '@chakra-ui/react';
import { Languages, Monitor, Moon, Sun } from 'lucide-react';
import { common } from '@/i18n/common';
import { defineMessages, useText } from '@/i18n/messages';
import { setPreference, usePreferences } from '@/preferences/preferences';
import { Brand } from './brand';
import { EntranceFrame, type EntranceProps, slogan } from './entrance-frame';

const messages = defineMessages('entrance', slogan);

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

/** A screen that comes before the console: signing in, choosing a first password, unlocking. */
export function Entrance(props: EntranceProps) {
  const t = useText(messages);
  return (
    <EntranceFrame
      {...props}
      brand={<Brand />}
      switches={<Switches />}
      headline={t('headline')}
      promise={t('promise')}
    />
  );
}
