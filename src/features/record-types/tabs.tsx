import { chakra, Flex } from '@chakra-ui/react';
import type { KeyboardEvent } from 'react';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Tag } from '@/ui/tag';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';
import { type Panel, panelOf } from './places';

const Tab = styled('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: '1.5',
    h: 'calc({sizes.control} + 0.375rem)',
    flexGrow: { base: 1, sm: 0 },
    justifyContent: 'center',
    px: { base: '0.5', sm: '3' },
    borderBottom: '2px solid transparent',
    color: 'fg.muted',
    fontWeight: 'medium',
    whiteSpace: 'nowrap',
    cursor: 'pointer',
    _hover: { color: 'fg' },
    _focusVisible: { outlineOffset: '-2px' },
    '&[aria-selected=true]': { color: 'fg', borderColor: 'primary' },
  },
});

interface Props {
  /** That of the element which shows the chosen panel. Each tab's is made from it. */
  id: string;
  panels: readonly Panel[];
  chosen: Panel;
  onChoose: (panel: Panel) => void;
}

export function Tabs({ id, panels, chosen, onChoose }: Props) {
  const t = useText(editorMessages);
  const { mistakes } = useEditor();
  const mistakesIn = (panel: Panel) => mistakes.filter(({ path }) => panelOf(path) === panel).length;

  function chooseByKey(event: KeyboardEvent) {
    const at = panels.indexOf(chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % panels.length, Home: 0, End: -1 }[event.key];
    const next = to !== undefined && panels.at(to);
    if (!next) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`${id}-${next}`)?.focus();
  }

  return (
    <Flex
      role="tablist"
      aria-label={t('parts')}
      flex="1 1 auto"
      minW="0"
      overflowX="auto"
      position="relative"
    >
      {panels.map((panel) => (
        <Tab
          key={panel}
          id={`${id}-${panel}`}
          type="button"
          role="tab"
          aria-selected={panel === chosen}
          aria-controls={id}
          tabIndex={panel === chosen ? 0 : -1}
          onClick={() => onChoose(panel)}
          onKeyDown={chooseByKey}
        >
          {t(panel)}{' '}
          {mistakesIn(panel) > 0 && (
            <Tag tone="danger" px="1.5">
              <span aria-hidden>{mistakesIn(panel)}</span>
              <chakra.span srOnly>{t('mistakes', { count: mistakesIn(panel) })}</chakra.span>
            </Tag>
          )}
        </Tab>
      ))}
    </Flex>
  );
}
