import { Box, Button, chakra, Flex, IconButton, Stack } from '@chakra-ui/react';
import { PanelLeft } from 'lucide-react';
import { type ComponentType, memo, type ReactNode, useRef, useState } from 'react';
import { useText } from '@/i18n/messages';
import { setPreference, usePreferences } from '@/preferences/preferences';
import { useIsLow, useIsPhone, useIsWide } from '@/preferences/screen';
import { Brand } from '@/ui/brand';
import { Contained } from '@/ui/contained';
import { lockSlot } from '@/ui/lock-slot';
import { onDemand } from '@/ui/on-demand';
import { useDocumentTitle } from '@/ui/use-document-title';
import { AccountMenu, LanguageMenu } from './account-menu';
import { Breadcrumb } from './breadcrumb';
import { DisplayButtons, SearchButton } from './header-tools';
import { shellMessages } from './messages';
import { Overlays } from './overlays';
import { MenuButton, SideMenu } from './side-menu';
import { Sidebar } from './sidebar';
import { SyncPill } from './sync/sync-pill';
import { OpenLink, useLinks } from './tabs/links';
import { Panes } from './tabs/panes';
import { TabBar } from './tabs/tab-bar';
import type { Place } from './tabs/tab-list';
import { useTabs } from './tabs/use-tabs';
import { TopMenu } from './top-menu';
import { useLayout } from './use-layout';

interface Props {
  here: Place | undefined;
  viewOf: (component?: string) => ComponentType;
  /** The features' own buttons in the header. */
  tools: ReactNode;
  /** What must be seen whichever page is open. */
  banner?: ReactNode;
}

const Drawer = onDemand(async () => (await import('@/ui/drawer')).Drawer);

const safeArea = 'env(safe-area-inset-top) env(safe-area-inset-right) 0 env(safe-area-inset-left)';

interface ToolsProps extends Pick<Props, 'tools'> {
  search: 'box' | 'button' | false;
  displayButtons: boolean;
}

/** The end of the header, which no navigation changes. */
const Tools = memo(function Tools({ tools, search, displayButtons }: ToolsProps) {
  const parts = {
    search: search && <SearchButton wide={search === 'box'} />,
    sync: <SyncPill />,
    tools,
    language: <LanguageMenu />,
    display: displayButtons && <DisplayButtons />,
    lock: lockSlot.Buttons && <lockSlot.Buttons />,
    account: <AccountMenu />,
  };
  return Object.entries(parts).map(([name, part]) => (
    <Contained key={name} fallback="button">
      {part}
    </Contained>
  ));
});

/** Menu, header, tabs and the open pages. The pages keep their place in the tree, and so their state, in every layout. */
export function Shell({ here, viewOf, tools, banner }: Props) {
  const t = useText(shellMessages);
  const tabs = useTabs(here);
  const openLink = useLinks(tabs.tabs);
  const { layout, entries, section, beside } = useLayout(tabs.active?.inMenu);
  const { sidebarStatus, showAppLogo, showTagsView } = usePreferences();
  const [phone, wide, low] = [useIsPhone(), useIsWide(), useIsLow()];
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  useDocumentTitle(tabs.active && tabs.titleOf(tabs.active));

  const rail = sidebarStatus === 'closed';
  const onTop = layout === 'top' || layout === 'mix';
  const railButton = (
    <IconButton
      variant="ghost"
      aria-label={t(rail ? 'expandMenu' : 'collapseMenu')}
      onClick={() => setPreference('sidebarStatus', rail ? 'opened' : 'closed')}
    >
      <PanelLeft />
    </IconButton>
  );
  const sidebar = beside.length > 0 && (
    <Sidebar style={{ width: rail ? 'calc(var(--control) + 1.625rem)' : '13.5rem' }}>
      {layout === 'left' && showAppLogo && (
        <Flex h="3.25rem" px="4">
          <Brand compact={rail} />
        </Flex>
      )}
      <Contained fallback={rail ? 'button' : 'notice'}>
        <SideMenu entries={beside} tabs={tabs} rail={rail} />
      </Contained>
      {layout === 'mix' && <Box p="3">{railButton}</Box>}
    </Sidebar>
  );

  return (
    <OpenLink value={openLink}>
      <Flex h="100dvh" p={safeArea} overflow="hidden">
        <Button
          position="fixed"
          top="2"
          left="2"
          zIndex="modal"
          bg="bg"
          translate="0 -6rem"
          _focusVisible={{ translate: 'none' }}
          onClick={() => main.current?.focus()}
        >
          {t('skip')}
        </Button>

        {layout === 'left' && sidebar}
        {layout === 'drawer' && menuOpen && (
          <Drawer
            side="start"
            width="17rem"
            title={showAppLogo ? <Brand /> : t('menu')}
            onClose={() => setMenuOpen(false)}
          >
            <SideMenu entries={entries} tabs={tabs} onNavigate={() => setMenuOpen(false)} />
          </Drawer>
        )}

        <Stack gap="0" flex="1" minW="0">
          <Flex
            as="header"
            align="center"
            gap={{ base: '0.5', sm: '1.5' }}
            h="3.25rem"
            flexShrink="0"
            px={{ base: '1', sm: '4' }}
            borderBottomWidth="1px"
          >
            {layout === 'drawer' && <MenuButton entries={entries} onClick={() => setMenuOpen(true)} />}
            {layout === 'left' && railButton}
            {onTop && showAppLogo && (
              <Box maxW="14rem" flexShrink="0" me="4">
                <Brand compact={!wide} />
              </Box>
            )}
            <Contained fallback="button">
              {onTop ? (
                <TopMenu entries={entries} tabs={tabs} section={section} dropsDown={layout === 'top'} />
              ) : (
                <Breadcrumb tabs={tabs} />
              )}
            </Contained>
            <Tools
              tools={tools}
              search={!phone && (wide && !onTop ? 'box' : 'button')}
              displayButtons={layout !== 'drawer'}
            />
          </Flex>
          <Contained>{banner}</Contained>
          <Flex flex="1" minH="0">
            {layout === 'mix' && sidebar}
            <Stack gap="0" flex="1" minW="0">
              {showTagsView && !phone && !low && (
                <Contained fallback="button">
                  <TabBar tabs={tabs} />
                </Contained>
              )}
              <chakra.main
                ref={main}
                tabIndex={-1}
                position="relative"
                flex="1"
                _focusVisible={{ outline: 'none' }}
              >
                <Panes tabs={tabs} viewOf={viewOf} />
              </chakra.main>
            </Stack>
          </Flex>
        </Stack>
        <Overlays />
      </Flex>
    </OpenLink>
  );
}
