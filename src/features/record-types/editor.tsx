import { Box, Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useCallback, useId, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from 'zustand';
import { say } from '#contract/language';
import { type DesignedType, recordTypeApi } from '#contract/record-types';
import { type Mistake, mistakesIn } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import { typeDefinition } from '#contract/records/definition-schema';
import { permissionOfType } from '#contract/records/names';
import { useLanguage, useText } from '@/i18n/messages';
import { useIsWide } from '@/preferences/screen';
import { useCan } from '@/session/can';
import { reloadAfter } from '@/sync/when-to-refresh';
import { useTab } from '@/ui/tab';
import { toast } from '@/ui/toast';
import { confirmDiscard, useUnsaved } from '@/ui/unsaved';
import { Warning } from '@/ui/warning';
import { AccessPanel } from './access-panel';
import { EditorContext } from './editor-context';
import { EditorHeader } from './editor-header';
import { createEditor, type EditorState, hasChanges } from './editor-store';
import { FieldsPanel } from './fields-panel';
import type { Source } from './from-sheet';
import { GeneralPanel } from './general-panel';
import { ImportRows } from './import-rows';
import { messages } from './messages';
import { cardAt, isWithin, type Panel, panelOf, stillBlank } from './places';
import { Preview } from './preview';
import { grantsQuery } from './reads';
import { SaveStatus } from './save-status';
import { Tabs } from './tabs';
import { exportType } from './type-file';
import { WorkflowPanel } from './workflow-panel';
import { WritingSwitch } from './writing-switch';

/** What the editor is opened on. */
export interface Start {
  definition: TypeDefinition;
  /** Absent for a new type. */
  saved?: DesignedType;
  source?: Source;
}

export function Editor({
  start,
  types,
  onClose,
}: {
  start: Start;
  types: readonly DesignedType[];
  onClose: () => void;
}) {
  const t = useText(messages);
  const language = useLanguage();
  const can = useCan();
  const wide = useIsWide();
  const { setSearch } = useTab();
  const panelId = useId();
  const body = useRef<HTMLDivElement>(null);
  const top = useRef<HTMLDivElement>(null);
  const isCoded = Boolean(start.saved?.coded);
  const [chosen, setChosen] = useState<Panel>(
    isCoded ? 'access' : say(start.definition.name, language) ? 'fields' : 'general',
  );
  const [writing, setWriting] = useState(language);
  const [announcement, announce] = useState('');
  const [source, setSource] = useState(start.source);
  const [importing, setImporting] = useState(Boolean(start.source));
  const [store] = useState(() =>
    createEditor({
      ...start,
      keys: types.map(({ definition }) => definition.key),
      onSaved({ definition, version }, ids) {
        toast('success', messages.t('savedVersion', { name: say(definition.name, language), version }));
        setSearch({ type: definition.key });
        void reloadAfter({ resource: 'record-types', context: {} });
        setSource(
          (old) =>
            old && {
              ...old,
              columns: new Map([...old.columns].map(([id, column]) => [ids.get(id) ?? id, column])),
            },
        );
      },
    }),
  );
  const state = useStore(store.state);
  const { definition, saved, isTried, refused } = state;
  const isSaving = useStore(store.action.store, ({ busy }) => busy);
  const completed = useMemo(() => store.complete(definition), [store, definition]);
  const found = useMemo(() => mistakesIn(completed), [completed]);
  const mistakes = [...refused, ...found.filter(({ path }) => isTried || !stillBlank.test(path))];
  const isChanged = hasChanges(state);
  // A template or a blank type that has not been touched is no loss.
  const isWorthKeeping = isChanged && (Boolean(saved ?? source) || state.earlier.length > 0);
  useUnsaved(isWorthKeeping);
  // The list may have been scrolled. Coming back from another tab keeps the place.
  const startAtTop = useCallback((page: HTMLDivElement | null) => {
    if (!page || top.current) return;
    top.current = page;
    page.scrollIntoView();
  }, []);

  const maySave = can(saved ? recordTypeApi.update : recordTypeApi.create);
  const isFixed = isCoded || !maySave;
  const panels: Panel[] = [
    'general',
    'fields',
    'workflow',
    'access',
    ...(wide ? [] : (['preview'] as const)),
  ];
  const panel = panels.includes(chosen) ? chosen : 'fields';
  const mayImport = saved && source && can(permissionOfType(saved.definition.key, 'import'));

  function showFirst([mistake]: readonly Mistake[]) {
    if (!mistake) return;
    flushSync(() => {
      setChosen(panelOf(mistake.path));
      store.state.setState({ open: cardAt(mistake.path, definition) });
    });
    const within = body.current;
    (
      within?.querySelector<HTMLElement>('[aria-invalid=true]') ??
      within?.querySelector<HTMLElement>('[data-wrong] [aria-expanded]')
    )?.focus();
  }

  function exportDraft() {
    if (found.length === 0) return exportType(typeDefinition.parse(completed));
    store.state.setState({ isTried: true });
    showFirst(found);
  }

  const firstWhere = (test: (path: string) => boolean) => {
    const mistake = mistakes.find(({ path }) => test(path));
    return mistake && say(mistake.wording, language);
  };
  const editing = {
    ...state,
    edit: store.edit,
    change: store.change,
    completed,
    types,
    columns: source?.columns ?? new Map(),
    writing,
    isFixed,
    announce,
    nameOf: (label: TypeDefinition['name'], given = writing) => say(label, given) || t('untitled'),
    mistakeAt: (outer: string) => firstWhere((path) => isWithin(path, outer)),
    mistakeOf: (own: string) => firstWhere((path) => path === own),
    setOpen: (open: EditorState['open']) => store.state.setState({ open }),
  };
  const roles = useQuery({ ...grantsQuery(saved?.definition.key), enabled: Boolean(saved) }).data?.data;
  const isUngranted =
    saved &&
    !definition.archived &&
    state.grants.length === 0 &&
    roles?.every((role) => role.getsNewActions || role.actions.length === 0);
  const notes = [
    isCoded && t('codedNote'),
    definition.archived && t('archivedNote'),
    source && !saved && t('rowsFollow', { count: source.sheet.rows, name: source.file.name }),
    source && saved && !mayImport && t('rowsNeedRight'),
    isUngranted && panel !== 'access' && t('ungranted'),
  ];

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
          <EditorHeader
            {...{ isChanged, isSaving, maySave }}
            onBack={() => void (async () => (!isWorthKeeping || (await confirmDiscard())) && onClose())()}
            onUndo={store.undo}
            onExport={exportDraft}
            onSave={() => void store.save().then(showFirst)}
          />
          <SaveStatus action={store.action} mistakes={isTried ? mistakes.length : 0} />
          <Flex align="end" borderBottomWidth="1px">
            <Tabs
              id={panelId}
              panels={panels}
              chosen={panel}
              mistakesIn={(one) => mistakes.filter(({ path }) => panelOf(path) === one).length}
              onChoose={(next) => {
                setChosen(next);
                top.current?.scrollIntoView();
              }}
            />
            <Box hideBelow="sm">
              <WritingSwitch value={writing} onChange={setWriting} />
            </Box>
          </Flex>
        </Stack>
        <Flex hideFrom="sm" justify="end" mt="1" mb="-3">
          <WritingSwitch value={writing} onChange={setWriting} />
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
            <Warning lines={notes.filter((note) => typeof note === 'string')} />
            {mayImport && (
              <Button mb="4" onClick={() => setImporting(true)}>
                {t('importRows')}
              </Button>
            )}
            {panel === 'general' && (
              <chakra.fieldset disabled={isFixed} minW="0">
                <GeneralPanel />
              </chakra.fieldset>
            )}
            {panel === 'fields' && <FieldsPanel />}
            {panel === 'workflow' && <WorkflowPanel />}
            {panel === 'access' && <AccessPanel mayChange={maySave} />}
            {panel === 'preview' && <Preview definition={definition} language={writing} />}
          </Box>
          {wide && panel !== 'access' && (
            <Box position="sticky" top="8.5rem" w="23.25rem" flexShrink="0">
              <Preview
                definition={definition}
                language={writing}
                shown={state.open?.[0] === 'field' ? state.open[1] : undefined}
              />
            </Box>
          )}
        </Flex>
        <chakra.p role="status" srOnly>
          {announcement}
        </chakra.p>
      </Box>
      {importing && mayImport && (
        <ImportRows saved={saved} source={source} onClose={() => setImporting(false)} />
      )}
    </EditorContext>
  );
}
