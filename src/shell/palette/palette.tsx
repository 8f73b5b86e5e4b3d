import { Box, chakra, Dialog, Flex, Portal } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useMemo, useState } from 'react';
import { keywordFilter } from '#contract/text/search';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { useRegistry } from '@/manage/registry';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { shellMessages } from '../messages';
import { type Command, type Findable, useActions, usePages } from './commands';
import { paletteMessages } from './messages';
import { useFeedGroups, useRecordGroups } from './records';

const Option = styled('div', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '2.5',
    minH: 'control',
    px: '2.5',
    borderRadius: 'sm',
    cursor: 'pointer',
    scrollMarginBlock: '2rem',
    '& svg': { color: 'fg.muted' },
    _selected: { bg: 'primary.subtle' },
  },
});

interface Props {
  onSettings: () => void;
  onClose: () => void;
}

export function Palette({ onSettings, onClose }: Props) {
  const t = useText(paletteMessages);
  const title = useText(shellMessages)('search');
  const format = useFormat();
  const id = useId();
  const [typed, setTyped] = useState('');
  // By id, so that a colleague's change cannot move another row under the highlight.
  const [chosenId, setChosenId] = useState<string>();
  const { editables } = useRegistry();
  const collections = useMemo(() => editables.map(({ collection }) => collection).toReversed(), [editables]);

  const matches = keywordFilter<Findable>(typed, ({ texts }) => texts);
  const lists = [...useFeedGroups(typed), ...useRecordGroups(collections, typed)];
  const groups = [
    { label: t('pages'), commands: usePages().filter(matches) },
    { label: t('actions'), commands: useActions(collections, onSettings).filter(matches) },
    ...lists,
  ].filter(({ commands }) => commands.length > 0);
  const all: Command[] = groups.flatMap(({ commands }) => commands);
  const at = Math.max(
    0,
    all.findIndex((command) => command.id === chosenId),
  );
  const optionId = `${id}-${at}`;

  useEffect(() => {
    document.getElementById(optionId)?.scrollIntoView({ block: 'nearest' });
  }, [optionId]);

  function whyNone() {
    if (lists.some(({ gap }) => gap === 'searching')) return common.t('loading');
    const incomplete = lists.filter(({ gap }) => gap === 'incomplete').map(({ label }) => label);
    return incomplete.length > 0
      ? t('notAllHere', { lists: format.list(incomplete) })
      : common.t('noOptions');
  }

  function run(command: Command | undefined) {
    if (!command) return;
    onClose();
    setSyncPanelOpen(false);
    command.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    // While Chinese is being composed, these keys choose characters.
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setChosenId(all.at((at + step) % all.length)?.id);
    else if (event.key === 'Enter') run(all[at]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner alignItems="start" pt={{ sm: '12vh' }}>
          <Dialog.Content aria-label={title} maxW="36rem" p="0" gap="0">
            <Flex align="center" gap="2.5" px="4" borderBottomWidth="1px" color="fg.muted">
              <Search />
              <chakra.input
                role="combobox"
                aria-label={title}
                aria-expanded={all.length > 0}
                aria-controls={id}
                aria-activedescendant={all.length > 0 ? optionId : undefined}
                placeholder={t('placeholder')}
                value={typed}
                onChange={({ target }) => {
                  setTyped(target.value);
                  setChosenId(undefined);
                }}
                onKeyDown={onKeyDown}
                flex="1"
                minW="0"
                h="12"
                bg="transparent"
                color="fg"
                fontSize="lg"
                _focusVisible={{ outline: 'none' }}
              />
            </Flex>
            <Box
              id={id}
              role="listbox"
              aria-label={title}
              hidden={all.length === 0}
              maxH="min(24rem, 60dvh)"
              overflowY="auto"
              p="1.5"
            >
              {groups.map(({ label, commands }) => (
                <div key={label} role="group" aria-label={label}>
                  <Muted aria-hidden px="2.5" pt="2" pb="1" fontSize="xs">
                    {label}
                  </Muted>
                  {commands.map((command) => (
                    <Option
                      key={command.id}
                      id={`${id}-${all.indexOf(command)}`}
                      role="option"
                      aria-selected={command === all[at]}
                      onPointerMove={() => setChosenId(command.id)}
                      onClick={() => run(command)}
                    >
                      <command.Icon />
                      <chakra.span truncate>{command.label}</chakra.span>{' '}
                      <Muted as="span" truncate>
                        {command.note}
                      </Muted>
                    </Option>
                  ))}
                </div>
              ))}
            </Box>
            {all.length === 0 && (
              <Muted role="status" p="4">
                {whyNone()}
              </Muted>
            )}
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
