import { Flex, IconButton } from '@chakra-ui/react';
import { ChevronDown, X } from 'lucide-react';
import { type MouseEvent, useEffect, useRef } from 'react';
import { useText } from '@/i18n/messages';
import { hrefOf } from '@/ui/address';
import { Menu, MenuItem, MenuList } from '@/ui/menu';
import { styled } from '@/ui/styled';
import { usePopup } from '@/ui/use-popup';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { shellMessages } from '../messages';
import { closedBy, closings, type TabView } from './tab-list';
import type { Tabs } from './use-tabs';

interface Props {
  tab: TabView;
  tabs: Tabs;
}

function TabActions({ tab, tabs }: Props) {
  const t = useText(shellMessages);
  return (
    <>
      <MenuItem label={t('refresh')} onSelect={() => tabs.refresh(tab)} />
      {closings.map((closing) => (
        <MenuItem
          key={closing}
          label={t(closing)}
          disabled={closedBy(closing, tabs.tabs, tab.path).length === 0}
          onSelect={() => tabs.close(closing, tab)}
        />
      ))}
    </>
  );
}

const Item = styled('li', {
  base: {
    display: 'flex',
    alignItems: 'center',
    flexShrink: 0,
    color: 'fg.muted',
    fontSize: 'sm',
    _hover: { color: 'fg' },
    '& a': {
      maxW: '14rem',
      px: '2.5',
      lineHeight: 'calc(var(--control) + 0.25rem)',
      truncate: true,
      outlineOffset: '-3px',
      borderRadius: 'md',
    },
    '&:has([aria-current])': {
      color: 'fg',
      fontWeight: 'medium',
      boxShadow: 'inset 0 -2px {colors.primary}',
    },
  },
});

const closeSize = 'max(24px, var(--control) - 0.625rem)';

function Tab({ tab, tabs }: Props) {
  const t = useText(shellMessages);
  const link = useRef<HTMLAnchorElement>(null);
  const menu = usePopup();
  const isActive = tab === tabs.active;
  const name = tabs.titleOf(tab);

  useEffect(() => {
    if (!isActive) return undefined;
    // With the frame's own layout. Now, it would force one more, of a page that is still changing.
    const frame = requestAnimationFrame(() =>
      link.current?.parentElement?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    );
    return () => cancelAnimationFrame(frame);
  }, [isActive]);

  function closeOnMiddleClick(event: MouseEvent) {
    if (event.button !== 1) return;
    event.preventDefault();
    tabs.close('close', tab);
  }

  function openMenu(event: MouseEvent) {
    event.preventDefault();
    menu.open();
  }

  return (
    <Item>
      <a
        ref={link}
        id={menu.id}
        onClick={menu.close}
        onContextMenu={openMenu}
        href={hrefOf(tab.fullPath)}
        title={name}
        aria-current={isActive ? 'page' : undefined}
        onAuxClick={closeOnMiddleClick}
      >
        {name}
      </a>
      {menu.isOpen && (
        <MenuList triggerId={menu.id} label={t('tabActions')} align="start" onClose={menu.close}>
          <TabActions tab={tab} tabs={tabs} />
        </MenuList>
      )}
      {!tab.page.meta.affix && (
        <IconButton
          variant="ghost"
          minW={closeSize}
          h={closeSize}
          ms="-2"
          me="0.5"
          aria-label={t('closeNamed', { name })}
          onClick={() => tabs.close('close', tab)}
        >
          <X style={{ width: 13 }} />
        </IconButton>
      )}
    </Item>
  );
}

/** A tab that is closed while it has the focus would take it along. */
function useFocusKept(count: number) {
  const list = useRef<HTMLDivElement>(null);
  const before = useRef(count);
  useEffect(() => {
    const links = [...(list.current?.querySelectorAll('a') ?? [])];
    if (count < before.current && document.activeElement === document.body)
      (links.find((link) => link.hasAttribute('aria-current')) ?? links.at(-1))?.focus();
    before.current = count;
  }, [count]);
  return list;
}

export function TabBar({ tabs }: { tabs: Tabs }) {
  const t = useText(shellMessages);
  const list = useFocusKept(tabs.tabs.length);
  useSteadyRows(
    list,
    tabs.tabs.map(({ path }) => path),
  );
  return (
    <Flex as="nav" aria-label={t('tabs')} align="center" ps="3.5" pe="4" borderBottomWidth="1px">
      <Flex
        ref={list}
        as="ul"
        flex="1"
        gap="1"
        overflowX="auto"
        scrollbarWidth="none"
        onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
      >
        {tabs.tabs.map((tab) => (
          <Tab key={tab.path} tab={tab} tabs={tabs} />
        ))}
      </Flex>
      {/* The context menu again, for fingers and for keyboards without a menu key. */}
      {tabs.active && (
        <Menu
          trigger={
            <IconButton variant="ghost" aria-label={t('tabActions')}>
              <ChevronDown />
            </IconButton>
          }
        >
          <TabActions tab={tabs.active} tabs={tabs} />
        </Menu>
      )}
    </Flex>
  );
}
