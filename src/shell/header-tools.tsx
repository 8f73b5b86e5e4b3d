import { Button, chakra, IconButton } from '@chakra-ui/react';
import { Search, Settings } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { usePreferences } from '@/preferences/preferences';
import { useFullscreen } from './fullscreen';
import { shellMessages } from './messages';
import { openPanel } from './overlays';
import { settingsMessages } from './settings/messages';

const shortcut = /Mac|iPad|iPhone/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K';

export function SearchButton({ wide }: { wide: boolean }) {
  const label = useText(shellMessages)('search');
  return (
    <Button
      variant={wide ? 'outline' : 'ghost'}
      w={wide ? '13rem' : undefined}
      px={wide ? '2.5' : '0'}
      color="fg.muted"
      fontWeight="normal"
      aria-label={label}
      aria-haspopup="dialog"
      aria-keyshortcuts="Control+K Meta+K"
      onClick={() => openPanel('palette')}
    >
      <Search />
      {wide && label}
      {wide && (
        <chakra.kbd aria-hidden ms="auto" fontFamily="body" fontSize="xs">
          {shortcut}
        </chakra.kbd>
      )}
    </Button>
  );
}

/** Where the header has no room for these, the account menu and the palette still have them. */
export function DisplayButtons() {
  const t = useText(settingsMessages);
  const { showSettings } = usePreferences();
  const fullscreen = useFullscreen();
  return (
    <>
      {fullscreen && (
        <IconButton
          variant="ghost"
          hideBelow="lg"
          aria-label={t(fullscreen.label)}
          onClick={fullscreen.toggle}
        >
          <fullscreen.Icon />
        </IconButton>
      )}
      {showSettings && (
        <IconButton
          variant="ghost"
          aria-label={t('title')}
          aria-haspopup="dialog"
          onClick={() => openPanel('settings')}
        >
          <Settings />
        </IconButton>
      )}
    </>
  );
}
