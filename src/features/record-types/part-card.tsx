import { Button, chakra, Flex, Icon, useCallbackRef } from '@chakra-ui/react';
import { Archive, ChevronDown, CircleAlert, type LucideIcon, Trash2 } from 'lucide-react';
import { memo, type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import type { Text } from '#contract/language';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Code, Muted } from '@/ui/text';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';
import type { Card } from './places';

const Frame = styled('div', {
  base: {
    bg: 'bg',
    borderWidth: '1px',
    borderRadius: 'md',
    '&[data-part=section]': { bg: 'bg.muted' },
    '&[data-part=section]:not(li:first-of-type > *)': { mt: '3' },
    '&[data-expanded]': { borderColor: 'primary' },
    '&[data-wrong]': { borderColor: 'danger.fg' },
  },
});

const Opener = styled('button', {
  base: {
    display: 'flex',
    flex: 1,
    alignItems: 'center',
    gap: '2.5',
    minW: 0,
    minH: 'control',
    pe: '2.5',
    borderRadius: 'sm',
    textAlign: 'start',
    cursor: 'pointer',
    '&[aria-expanded=true] > svg:last-of-type': { rotate: '180deg' },
  },
});

interface Props {
  what: Card[0];
  part: { id: string; label: Text };
  /** Where in the definition it is. */
  path: string;
  icon: LucideIcon;
  /** What its closed card tells besides its name. */
  facts: string;
  tags?: ReactNode;
  handle: ReactNode;
  /** Its id once it is saved. */
  lastingId: string | undefined;
  /** Why it cannot be removed, if it cannot. */
  whyKept?: string | false;
  /** Removing it only archives it. */
  archives?: boolean;
  onRemove: () => void;
  /** Its settings. */
  children: ReactNode;
}

type HeadProps = Pick<Props, 'what' | 'icon' | 'facts' | 'tags' | 'handle'> & {
  name: string;
  isOpen: boolean;
  onToggle: () => void;
};

/** All that a closed card shows. Typing in one card of a long form does not draw the others. */
const Head = memo(function Head({ what, icon, name, facts, tags, handle, isOpen, onToggle }: HeadProps) {
  return (
    <Flex align="center" p="0.5">
      {handle}
      <Opener type="button" aria-expanded={isOpen} onClick={onToggle}>
        <Icon as={icon} color="fg.muted" />
        <Flex as="span" flex="1" minW="0" align="baseline" wrap="wrap" columnGap="2.5" py="1">
          <chakra.span fontWeight={what === 'section' ? 'semibold' : 'medium'} overflowWrap="anywhere">
            {name}
          </chakra.span>{' '}
          <Muted as="span">{facts}</Muted>
        </Flex>{' '}
        {tags}
        <Icon as={ChevronDown} color="fg.muted" />
      </Opener>
    </Flex>
  );
});

/** One line of a list of parts, which opens to show that part's settings. */
export function PartCard({
  what,
  part,
  path,
  icon,
  facts,
  tags,
  handle,
  lastingId,
  children,
  ...removal
}: Props) {
  const t = useText(editorMessages);
  const { open, setOpen, nameOf, mistakeAt, mistakeOf, announce, isFixed } = useEditor();
  const frame = useRef<HTMLDivElement>(null);
  const isOpen = open?.[0] === what && open[1] === part.id;
  const isWrong = Boolean(mistakeAt(path));
  // An open card shows a setting's mistake beside that setting.
  const mistake = mistakeOf(path) ?? (isWrong && !isOpen && t('mistakeInside'));
  const name = nameOf(part.label);

  const toggle = useCallbackRef(() => {
    flushSync(() => setOpen(isOpen ? undefined : [what, part.id]));
    // It has grown, and a card that has closed above it has pulled it up.
    frame.current?.scrollIntoView({ block: 'nearest' });
  });

  function remove(button: HTMLElement) {
    const row = button.closest('li');
    const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
    neighbour?.querySelector<HTMLElement>('[aria-expanded]')?.focus();
    removal.onRemove();
    announce(t(removal.archives ? 'archivedNamed' : 'removedNamed', { name }));
  }

  return (
    <Frame ref={frame} data-part={what} data-expanded={isOpen || undefined} data-wrong={isWrong || undefined}>
      <Head {...{ what, icon, name, facts, tags, handle, isOpen }} onToggle={toggle} />
      {mistake && (
        <Flex as="p" gap="2" px="3" pb="2" color="danger.fg" fontSize="sm" overflowWrap="anywhere">
          <Icon as={CircleAlert} mt="0.5" />
          {mistake}
        </Flex>
      )}
      {isOpen && (
        <chakra.fieldset
          aria-label={t('settingsOf', { name })}
          disabled={isFixed}
          display="flex"
          flexDirection="column"
          minW="0"
          gap="4"
          p={{ base: '3', sm: '4' }}
          borderTopWidth="1px"
        >
          {children}
          <Flex align="center" wrap="wrap" gap="2">
            <Muted flex="1 1 10rem">
              {t('idInApi')} <Code>{lastingId}</Code>
            </Muted>
            {removal.whyKept ? (
              <Muted>{removal.whyKept}</Muted>
            ) : (
              <Button
                color="danger.fg"
                title={removal.archives ? t('archiveFieldHint') : undefined}
                onClick={({ currentTarget }) => remove(currentTarget)}
              >
                {removal.archives ? <Archive /> : <Trash2 />}
                {t(removal.archives ? 'archive' : 'remove')}
              </Button>
            )}
          </Flex>
        </chakra.fieldset>
      )}
    </Frame>
  );
}
