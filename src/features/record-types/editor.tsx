import { Box, chakra, Flex, Stack } from '@chakra-ui/react';
import { useCallback, useEffect, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { say } from '#contract/language';
import type { DesignedType } from '#contract/record-types';
import type { Mistake } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import { currentLanguage } from '@/i18n/messages';
import { useIsWide } from '@/preferences/screen';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { useKeep, useRestored } from '@/ui/kept-state';
import { useTab } from '@/ui/tab';
import { toast } from '@/ui/toast';
import { useUnsaved } from '@/ui/unsaved';
import { AccessPanel } from './access-panel';
import { EditorContext, useEditing } from './editor-context';
import { EditorHeader } from './editor-header';
import { editorMessages } from './editor-messages';
import { EditorNotes } from './editor-notes';
import { createEditor, isWorthKeeping } from './editor-store';
import { FieldsPanel } from './fields-panel';
import type { Source } from './from-sheet';
import { GeneralPanel } from './general-panel';
import { ImportRows } from './import-rows';
import { type KeptEditor, packEditor, unpackEditor } from './kept-editor';
import type { Panel } from './places';
import { Preview } from './preview';
import { SaveStatus } from './save-status';
import { createSaving } from './saving';
import { Tabs } from './tabs';
import { WorkflowPanel } from './workflow-panel';
import { WritingSwitch } from './writing-switch';

/** What the editor is opened on. */
export interface Start {
  definition: TypeDefinition;
  /** Absent for a new type. */
  saved?: DesignedType;
  source?: Source;
}

function firstPanel({ definition, saved }: Start): Panel {
  if (saved?.coded) return 'access';
  return say(definition.name, currentLanguage()) ? 'fields' : 'general';
}

const settingsPanels = ['general', 'fields', 'workflow', 'access'] as const;

interface Props {
  start: Start;
  types: readonly DesignedType[];
  onClose: () => void;
}

export function Editor({ start, types, onClose }: Props) {
  const wide = useIsWide();
  const { setSearch } = useTab();
  const panelId = useId();
  const body = useRef<HTMLDivElement>(null);
  const top = useRef<HTMLDivElement>(null);
  const kept = useRestored<KeptEditor>('editor');
  const [store] = useState(() =>
    createEditor(kept ? unpackEditor(kept) : { ...start, panel: firstPanel(start) }),
  );
  const [saving] = useState(() => {
    const keys = types.map(({ definition }) => definition.key);
    return createSaving(store, keys, ({ definition: { key, name }, version }) => {
      toast('success', editorMessages.t('savedVersion', { name: say(name, currentLanguage()), version }));
      setSearch({ type: key });
      void reloadAfter({ resource: 'record-types', context: {} });
    });
  });
  useKeep('editor', () => packEditor(store.state.getState(), saving.unansweredKey()));
  const editing = useEditing(store, saving, types);
  useUnsaved(isWorthKeeping(editing));

  const latest = types.find(({ definition }) => definition.key === editing.saved?.definition.key);
  useEffect(() => latest && store.follow(latest), [store, latest]);

  // The list may have been scrolled. Coming back from another tab keeps the place.
  const startAtTop = useCallback((page: HTMLDivElement | null) => {
    if (!page || top.current) return;
    top.current = page;
    page.scrollIntoView();
  }, []);

  function focusFirst([mistake]: readonly Mistake[]) {
    if (!mistake) return;
    flushSync(() => store.reveal(mistake));
    const find = (selector: string) => body.current?.querySelector<HTMLElement>(selector);
    (find('[aria-invalid=true]') ?? find('[data-wrong] [aria-expanded]'))?.focus();
  }

  // On a wide screen the preview stands beside the settings.
  const panels: readonly Panel[] = wide ? settingsPanels : [...settingsPanels, 'preview'];
  const panel = panels.includes(editing.panel) ? editing.panel : 'fields';

  return (
    <EditorContext value={editing}>
      <Box ref={startAtTop} px={{ base: '3', sm: '6' }} pb="8" position="relative">
        <Stack
          gap="1"
          pt={{ base: '2', sm: '4' }}
          bg="bg"
          zIndex={2}
          css={{ '@media (min-height: 32rem)': { position: 'sticky', top: 0 } }}
        >
          <EditorHeader saving={saving} onMistakes={focusFirst} onClose={onClose} />
          <SaveStatus action={saving.action} />
          <Flex align="end" borderBottomWidth="1px">
            <Tabs
              id={panelId}
              panels={panels}
              chosen={panel}
              onChoose={(next) => {
                store.setPanel(next);
                top.current?.scrollIntoView();
              }}
            />
            <Box hideBelow="sm">
              <WritingSwitch />
            </Box>
          </Flex>
        </Stack>
        <Flex hideFrom="sm" justify="end" mt="1" mb="-3">
          <WritingSwitch />
        </Flex>

        <Flex gap="8" align="start" mt="5">
          <Box
            ref={body}
            id={panelId}
            role="tabpanel"
            aria-labelledby={`${panelId}-${panel}`}
            flex="1"
            minW="0"
            css={{ '& :is(button, input, select, [data-part])': { scrollMarginBlock: '11rem 2rem' } }}
          >
            <EditorNotes />
            <ImportRows />
            {panel === 'general' && <GeneralPanel />}
            {panel === 'fields' && <FieldsPanel />}
            {panel === 'workflow' && <WorkflowPanel />}
            {panel === 'access' && <AccessPanel />}
            {panel === 'preview' && <Preview />}
          </Box>
          {wide && panel !== 'access' && (
            <Box position="sticky" top="8.5rem" w="23.25rem" flexShrink="0">
              <Preview />
            </Box>
          )}
        </Flex>
        <chakra.p role="status" srOnly>
          {editing.announcement}
        </chakra.p>
      </Box>
    </EditorContext>
  );
}
