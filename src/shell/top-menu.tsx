import { Box, chakra, Flex, IconButton } from '@chakra-ui/react';
import { ChevronDown, Ellipsis } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { useLanguage, useText } from '@/i18n/messages';
import { titleOf } from '@/session/pages';
import { Menu } from '@/ui/menu';
import { useMenuParts } from '@/ui/menu-parts';
import { linkOf, type MenuEntry, sectionOf, targetOf, useUnreadIn } from './menu-entries';
import { roughly, UnreadCount, UnreadDot } from './menu-notes';
import { shellMessages } from './messages';
import { Row } from './side-menu';
import type { Tabs } from './tabs/use-tabs';

interface Props {
  entries: MenuEntry[];
  tabs: Tabs;
  /** The section to show as chosen. */
  section: string | undefined;
  /** Whether a directory drops its pages down. If not, it is a link, and the sidebar lists them. */
  dropsDown: boolean;
}

/** Deeper levels are indented groups, which unlike nested menus fit any depth and a finger. */
function Items({ entries, tabs }: Pick<Props, 'entries' | 'tabs'>) {
  const Parts = useMenuParts();
  const language = useLanguage();
  const unreadIn = useUnreadIn();
  return entries.map((entry) => {
    const { page, Icon, children } = entry;
    const title = titleOf(page, language);
    if (children.length > 0) {
      return (
        <Parts.ItemGroup key={page.key}>
          <Parts.ItemGroupLabel>{title}</Parts.ItemGroupLabel>
          <Box ps="3">
            <Items entries={children} tabs={tabs} />
          </Box>
        </Parts.ItemGroup>
      );
    }
    const unread = unreadIn([entry]);
    return (
      <Parts.Item key={page.key} value={page.key} _currentPage={{ color: 'primary.fg' }} asChild>
        <a {...linkOf(page, tabs.tabs)} aria-current={tabs.active?.inMenu === page ? 'page' : undefined}>
          <Icon />
          <Box flex="1">{title}</Box>
          {unread > 0 && <UnreadCount count={unread} />}
        </a>
      </Parts.Item>
    );
  });
}

/** How many children stay on the first line of a list that wraps. */
function useFitting() {
  const list = useRef<HTMLDivElement>(null);
  const [fitting, setFitting] = useState(Infinity);
  // After each render, since the entries and their texts may have changed.
  useLayoutEffect(() => {
    const items = [...(list.current?.children ?? [])];
    const topOf = (item?: Element) => item?.getBoundingClientRect().top;
    const observer = new ResizeObserver(() =>
      setFitting(items.filter((item) => topOf(item) === topOf(items[0])).length),
    );
    for (const element of [list.current, ...items]) if (element) observer.observe(element);
    return () => observer.disconnect();
  });
  return [list, fitting] as const;
}

const chosenLook = { bg: 'primary.subtle', color: 'primary.fg' };

export function TopMenu({ entries, tabs, section, dropsDown }: Props) {
  const t = useText(shellMessages);
  const language = useLanguage();
  const unreadIn = useUnreadIn();
  const [list, fitting] = useFitting();
  const rest = entries.slice(fitting);
  const isChosen = ({ page }: MenuEntry) => sectionOf(page) === section;

  function item(entry: MenuEntry) {
    const { page, Icon, children } = entry;
    const title = titleOf(page, language);
    const unread = unreadIn([entry]);
    const isMenu = dropsDown && children.length > 0;
    const row = (
      <Row
        {...(isMenu ? { as: 'button' } : linkOf(targetOf(entry), tabs.tabs))}
        aria-current={isChosen(entry) || undefined}
        aria-label={unread > 0 ? t('withUnread', { name: title, number: roughly(unread) }) : undefined}
        gap="2"
        outlineOffset="-2px"
        css={isChosen(entry) ? chosenLook : undefined}
      >
        <Icon />
        <span>{title}</span>
        {unread > 0 && <UnreadCount count={unread} />}
        {isMenu && <ChevronDown />}
      </Row>
    );
    if (!isMenu) return row;
    return (
      <Menu align="start" trigger={row}>
        <Items entries={children} tabs={tabs} />
      </Menu>
    );
  }

  return (
    <Flex as="nav" aria-label={t(dropsDown ? 'menu' : 'sections')} flex="1" minW="0">
      <Flex ref={list} as="ul" flex="1" minW="0" wrap="wrap" gap="1" h="control" overflow="clip">
        {entries.map((entry, at) => (
          <chakra.li
            key={entry.page.key}
            maxW="min(14rem, 100%)"
            visibility={at < fitting ? undefined : 'hidden'}
          >
            {item(entry)}
          </chakra.li>
        ))}
      </Flex>
      {rest.length > 0 && (
        <Menu
          trigger={
            <IconButton variant={rest.some(isChosen) ? 'subtle' : 'ghost'} aria-label={t('morePages')}>
              <Ellipsis />
              {unreadIn(rest) > 0 && <UnreadDot />}
            </IconButton>
          }
        >
          <Items entries={rest} tabs={tabs} />
        </Menu>
      )}
    </Flex>
  );
}
