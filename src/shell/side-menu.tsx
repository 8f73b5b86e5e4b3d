import { chakra, IconButton, Stack } from '@chakra-ui/react';
import { ChevronDown, ChevronRight, ExternalLink, Menu as MenuIcon } from 'lucide-react';
import { memo, useState } from 'react';
import { isExternal } from '#contract/menus';
import { flatten } from '#contract/tree';
import { useLanguage, useText } from '@/i18n/messages';
import { titleOf } from '@/session/pages';
import { styled } from '@/ui/styled';
import { linkOf, type MenuEntry, useUnreadIn } from './menu-entries';
import { roughly, UnreadCount, UnreadDot } from './menu-notes';
import { shellMessages } from './messages';
import type { Tabs } from './tabs/use-tabs';

export const Row = styled('a', {
  base: {
    position: 'relative',
    display: 'flex',
    alignItems: 'center',
    flexShrink: 0,
    gap: '2.5',
    w: 'full',
    h: 'control',
    px: '2.5',
    borderRadius: 'md',
    textAlign: 'start',
    cursor: 'pointer',
    '&:hover:not([aria-current])': { bg: 'bg.muted' },
    _currentPage: { bg: 'primary.subtle', color: 'primary.fg', fontWeight: 'medium' },
    '& > span': { flex: 1, truncate: true },
  },
});

interface Props {
  tabs: Tabs;
  /** Icons only. */
  rail?: boolean;
  onNavigate?: () => void;
}

type EntryProps = Props & { entry: MenuEntry };

type LinkProps = Omit<Props, 'tabs'> &
  Pick<MenuEntry, 'page' | 'Icon'> &
  ReturnType<typeof linkOf> & { isActive: boolean; unread: number };

/** Every navigation and every keystroke in a filter renders the menu, and changes two of these at most. */
const Link = memo(function Link({ page, Icon, isActive, unread, rail, onNavigate, ...link }: LinkProps) {
  const t = useText(shellMessages);
  const title = titleOf(page, useLanguage());
  const label = unread > 0 ? t('withUnread', { name: title, number: roughly(unread) }) : title;
  return (
    <Row
      {...link}
      aria-current={isActive ? 'page' : undefined}
      aria-label={rail || unread > 0 ? label : undefined}
      title={rail ? label : undefined}
      style={rail ? { justifyContent: 'center' } : undefined}
      onClick={onNavigate}
    >
      <Icon />
      {!rail && <span>{title}</span>}
      {!rail && isExternal(page.path) && <ExternalLink />}
      {unread > 0 && (rail ? <UnreadDot /> : <UnreadCount count={unread} />)}
    </Row>
  );
});

function PageLink({ entry, tabs, ...props }: EntryProps) {
  const { page, Icon } = entry;
  const unread = useUnreadIn()([entry]);
  return (
    <Link
      {...props}
      {...linkOf(page, tabs.tabs)}
      page={page}
      Icon={Icon}
      isActive={tabs.active?.inMenu === page}
      unread={unread}
    />
  );
}

function Branch(props: EntryProps) {
  const { page, Icon, children } = props.entry;
  const title = titleOf(page, useLanguage());
  const active = props.tabs.active?.inMenu;
  const holdsActive = active ? [...active.trail, active].includes(page) : false;
  const [open, setOpen] = useState(holdsActive);
  const [held, setHeld] = useState(holdsActive);
  if (held !== holdsActive) {
    setHeld(holdsActive);
    if (holdsActive) setOpen(true);
  }
  return (
    <>
      <Row as="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon />
        <span>{title}</span>
        {open ? <ChevronDown /> : <ChevronRight />}
      </Row>
      {open && <Entries {...props} entries={children} indent />}
    </>
  );
}

function Entries({
  entries,
  indent,
  label,
  ...props
}: Props & { entries: MenuEntry[]; indent?: boolean; label?: string }) {
  return (
    <Stack as="ul" aria-label={label} gap="0.5" ps={indent ? '3' : '0'}>
      {entries.map((entry) => (
        <li key={entry.page.key}>
          {entry.children.length > 0 ? (
            <Branch {...props} entry={entry} />
          ) : (
            <PageLink {...props} entry={entry} />
          )}
        </li>
      ))}
    </Stack>
  );
}

/** Opens the menu where that is a drawer, and shows that something in it is unread. */
export function MenuButton({ entries, onClick }: { entries: MenuEntry[]; onClick: () => void }) {
  const t = useText(shellMessages);
  const count = useUnreadIn()(entries);
  const name = t('openMenu');
  return (
    <IconButton
      variant="ghost"
      aria-label={count > 0 ? t('withUnread', { name, number: roughly(count) }) : name}
      onClick={onClick}
    >
      <MenuIcon />
      {count > 0 && <UnreadDot />}
    </IconButton>
  );
}

/** Top-level directories are headed sections; deeper ones open and close. */
export function SideMenu({ entries, ...props }: Props & { entries: MenuEntry[] }) {
  const t = useText(shellMessages);
  const language = useLanguage();

  return (
    <Stack as="nav" aria-label={t('menu')} gap="0.5" p="2.5" flex="1" overflowY="auto">
      {entries.map((entry) => {
        if (entry.children.length === 0) return <PageLink key={entry.page.key} {...props} entry={entry} />;
        const title = titleOf(entry.page, language);
        const inside = props.rail
          ? flatten(entry.children).filter(({ children }) => children.length === 0)
          : entry.children;
        return (
          <chakra.div
            key={entry.page.key}
            mt="3"
            pt={props.rail ? '3' : '0'}
            borderTopWidth={props.rail ? '1px' : '0'}
          >
            {!props.rail && (
              <chakra.p aria-hidden px="2.5" py="1" color="fg.muted" fontSize="xs" truncate>
                {title}
              </chakra.p>
            )}
            <Entries {...props} entries={inside} label={title} />
          </chakra.div>
        );
      })}
    </Stack>
  );
}
