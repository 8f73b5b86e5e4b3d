import { Button, chakra, Flex, IconButton, Stack } from '@chakra-ui/react';
import { PanelLeft } from 'lucide-react';
import { type ComponentType, type ReactNode, useRef, useState } from 'react';
import { useText } from '@/i18n/messages';
import type { Editable } from '@/manage/collection';
import { setPreference, usePreferences } from '@/preferences/preferences';
import { useIsMobile } from '@/preferences/screen';
import { Brand } from '@/ui/brand';
import { Drawer } from '@/ui/drawer';
import { QuestionDialog } from '@/ui/question-dialog';
import { useDocumentTitle } from '@/ui/use-document-title';
import { AccountMenu, LanguageMenu } from './account-menu';
import { Breadcrumb } from './breadcrumb';
import { shellMessages } from './messages';
import { MenuButton, SideMenu } from './side-menu';
import { SyncPill } from './sync/sync-pill';
import { Panes } from './tabs/panes';
import { TabBar } from './tabs/tab-bar';
import type { Place } from './tabs/tab-list';
import { useTabs } from './tabs/use-tabs';

interface Props {
  here: Place | undefined;
  viewOf: (component?: string) => ComponentType;
  editables: readonly Editable[];
  /** The features' own buttons in the header. */
  tools: ReactNode;
}

const safeArea = 'env(safe-area-inset-top) env(safe-area-inset-right) 0 env(safe-area-inset-left)';

/** The left layout: menu, header, tabs and the open pages. */
export function Shell({ here, viewOf, editables, tools }: Props) {
  const t = useText(shellMessages);
  const tabs = useTabs(here);
  const mobile = useIsMobile();
  const rail = usePreferences(({ sidebarStatus }) => sidebarStatus === 'closed');
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  useDocumentTitle(tabs.active && tabs.titleOf(tabs.active));

  return (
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

      {!mobile && (
        <Stack
          as="aside"
          gap="0"
          w={rail ? '3.75rem' : '13.5rem'}
          flexShrink="0"
          bg="bg.subtle"
          borderRightWidth="1px"
        >
          <Brand compact={rail} h="3.25rem" px="4" />
          <SideMenu tabs={tabs} rail={rail} />
        </Stack>
      )}
      {mobile && menuOpen && (
        <Drawer side="start" width="17rem" title={<Brand />} onClose={() => setMenuOpen(false)}>
          <SideMenu tabs={tabs} onNavigate={() => setMenuOpen(false)} />
        </Drawer>
      )}

      <Stack gap="0" flex="1" minW="0">
        <Flex
          as="header"
          align="center"
          gap={{ base: '0.5', sm: '2' }}
          h="3.25rem"
          flexShrink="0"
          px={{ base: '1', sm: '4' }}
          borderBottomWidth="1px"
        >
          {mobile ? (
            <MenuButton onClick={() => setMenuOpen(true)} />
          ) : (
            <IconButton
              variant="ghost"
              aria-label={t(rail ? 'expandMenu' : 'collapseMenu')}
              onClick={() => setPreference('sidebarStatus', rail ? 'opened' : 'closed')}
            >
              <PanelLeft />
            </IconButton>
          )}
          <Breadcrumb tabs={tabs} />
          <SyncPill editables={editables} />
          {tools}
          <LanguageMenu />
          <AccountMenu />
        </Flex>
        <TabBar tabs={tabs} />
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
      <QuestionDialog />
    </Flex>
  );
}
