import { Box, chakra, IconButton } from '@chakra-ui/react';
import { Download, Languages, LogOut, Search, Settings, UserRound } from 'lucide-react';
import { showError } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { setPreference, themes, usePreferences } from '@/preferences/preferences';
import { useIsPhone } from '@/preferences/screen';
import { UserAvatar } from '@/sync/images/user-avatar';
import { useMyself } from '@/sync/profile';
import { addressOf } from '@/ui/address';
import { Menu, MenuChoice, MenuItem, MenuSeparator } from '@/ui/menu';
import { Muted } from '@/ui/text';
import { confirmSignOut } from './confirm-sign-out';
import { shellMessages } from './messages';
import { openPanel } from './overlays';
import { settingsMessages } from './settings/messages';
import { useInstallOffer } from './sync/install-offer';
import { useOpenLink } from './tabs/links';

/** Each in its own words, so that a reader who is lost in the other can find it. */
const languages = [
  { value: 'zh-cn', label: '简体中文' },
  { value: 'en', label: 'English' },
] as const;

export function LanguageMenu() {
  const t = useText(common);
  const { language } = usePreferences();
  return (
    <Menu
      trigger={
        <IconButton variant="ghost" aria-label={t('language')}>
          <Languages />
        </IconButton>
      }
    >
      <MenuChoice
        options={languages}
        value={language}
        onChange={(value) => setPreference('language', value)}
      />
    </Menu>
  );
}

export function AccountMenu() {
  const t = useText(shellMessages);
  const word = useText(common);
  const openLink = useOpenLink();
  const me = useMyself();
  const { theme } = usePreferences();
  const phone = useIsPhone();
  const offerInstall = useInstallOffer();

  return (
    <Menu
      trigger={
        <IconButton variant="ghost" borderRadius="full" aria-label={t('account')}>
          <UserAvatar user={me} />
        </IconButton>
      }
    >
      <Box px="2.5" py="1.5" maxW="16rem">
        <chakra.p fontWeight="medium" truncate>
          {me.nickname}
        </chakra.p>
        <Muted truncate>{me.username}</Muted>
      </Box>
      <MenuItem icon={UserRound} label={t('profile')} onSelect={() => openLink(addressOf('/profile'))} />
      {phone && <MenuItem icon={Search} label={t('search')} onSelect={() => openPanel('palette')} />}
      <MenuItem icon={Settings} label={settingsMessages.t('title')} onSelect={() => openPanel('settings')} />
      {offerInstall && <MenuItem icon={Download} label={t('install')} onSelect={offerInstall} />}
      <MenuSeparator />
      <MenuChoice
        label={word('theme')}
        options={themes.map((value) => ({ value, label: word(value) }))}
        value={theme}
        onChange={(value) => setPreference('theme', value)}
      />
      <MenuSeparator />
      <MenuItem icon={LogOut} label={t('signOut')} onSelect={() => void confirmSignOut().catch(showError)} />
    </Menu>
  );
}
